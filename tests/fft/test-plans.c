/* What a plan promises beyond its numbers: scratch, lifetime, several queues, the locale. */
#include "suite.h"

#include <ftw.h>
#include <locale.h>
#include <stdio.h>

#define SEVERAL_PASSES "4096 batch=2 in-place limits=local=4096,group=64,cluster=1"

enum {
  FLOATS = 2 * 4096 * 2,
  ROUNDS = 20,
};

static void a_plan_describes_itself(void **state G_GNUC_UNUSED) {
  g_autoptr(GpufftPlan) small = suite_plan("16x16 in-place");
  assert_int_equal(gpufft_plan_get_pass_count(small), 1);
  assert_non_null(strstr(gpufft_plan_get_description(small), "16"));
  g_autoptr(GpufftPlan) large = suite_plan(SEVERAL_PASSES);
  assert_true(gpufft_plan_get_pass_count(large) > 1);
}

static void transforms_on_chip_need_no_scratch(void **state G_GNUC_UNUSED) {
  const char *const cases[] = {"16x16 in-place", "real 30 batch=100 in-place", "17 in-place"};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GpufftPlan) plan = suite_plan(cases[i]);
    assert_int_equal(gpufft_plan_get_scratch_size(plan), 0);
  }
}

static void scratch_is_no_larger_than_the_data(void **state G_GNUC_UNUSED) {
  const char *const cases[] = {SEVERAL_PASSES, "real 64x48x20 inverse limits=local=4096,group=64",
                               "2097152",
                               "dct3 2x300x10 in-place limits=local=2048,group=64,cluster=1"};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GpufftPlan) plan = suite_plan(cases[i]);
    assert_in_range(gpufft_plan_get_scratch_size(plan), 0,
                    MAX(gpufft_plan_get_input_size(plan), gpufft_plan_get_output_size(plan)));
  }
}

static void a_long_odd_line_keeps_half_of_its_rows(void **state G_GNUC_UNUSED) {
  g_autoptr(GpufftPlan) plan = suite_plan("real 3375 limits=local=8192,group=64,cluster=1");
  assert_in_range(gpufft_plan_get_scratch_size(plan), 0, sizeof(float[2]) * (45 / 2 + 1) * 75);
  g_autoptr(GpufftPlan) rows = suite_plan("real 4x3375 limits=local=8192,group=64,cluster=1");
  assert_in_range(gpufft_plan_get_scratch_size(rows), 0, sizeof(float[4][2]) * (45 / 2 + 1) * 75);
}

static void a_real_convolution_needs_one_padded_array(void **state G_GNUC_UNUSED) {
  Case c = suite_parse("real 4000 filter=97 limits=local=4096,group=64,cluster=1");
  g_autoptr(GpucoreBuffer) filter = suite_zeros(97 * sizeof(float));
  GpufftConvolution convolution = case_describe_convolution(&c);
  g_setenv("GPUFFT_LIMITS", c.limits, TRUE);
  g_autoptr(GpufftPlan) plan =
      gpufft_plan_new_convolution(suite_queue, &convolution, filter, 0, &suite_error);
  g_unsetenv("GPUFFT_LIMITS");
  SUCCEEDS(plan);
  assert_int_equal(gpufft_plan_get_scratch_size(plan), 4096 * sizeof(float));
}

static void the_callers_scratch_serves(void **state G_GNUC_UNUSED) {
  CHECK_CASES(SEVERAL_PASSES " own-scratch offset=1");
}

static void wrong_scratch_is_refused(void **state G_GNUC_UNUSED) {
  g_autoptr(GpufftPlan) plan = suite_plan(SEVERAL_PASSES);
  guint64 size = gpufft_plan_get_scratch_size(plan);
  if (size == 0)
    skip();
  g_autoptr(GpucoreBuffer) data = suite_zeros(FLOATS * sizeof(float));
  g_autoptr(GpucoreBuffer) scratch = suite_zeros(size + 8);
  const GpufftBuffers wrong[] = {
      {sizeof *wrong, data, 0, data, 0, scratch, 16, NULL},
      {sizeof *wrong, data, 0, data, 0, scratch, 8, NULL},
      {sizeof *wrong, data, 0, data, 0, data, 0, NULL},
  };
  for (guint i = 0; i < G_N_ELEMENTS(wrong); i++) {
    g_autoptr(GError) error = NULL;
    assert_false(gpufft_plan_execute_with(plan, suite_queue, &wrong[i], &error));
    assert_true(g_error_matches(error, GPUCORE_ERROR, GPUCORE_ERROR_INVALID_ARGUMENT));
  }
}

static guint64 count_allocations(void) {
  GpucoreMemoryUsage usage = {.size = sizeof usage};
  gpucore_context_get_memory_usage(gpucore_queue_get_context(suite_queue), &usage);
  return usage.idle_limit > 0 ? usage.allocations : 0;
}

static void repeated_execution_keeps_its_scratch(void **state G_GNUC_UNUSED) {
  g_autoptr(GpufftPlan) plan = suite_plan(SEVERAL_PASSES);
  g_autoptr(GpucoreBuffer) data = suite_zeros(FLOATS * sizeof(float));
  SUCCEEDS(gpufft_plan_execute(plan, suite_queue, data, data, &suite_error));
  guint64 allocations = count_allocations();
  for (guint i = 0; i < ROUNDS; i++)
    SUCCEEDS(gpufft_plan_execute(plan, suite_queue, data, data, &suite_error));
  assert_int_equal(count_allocations(), allocations);
}

typedef struct {
  GpufftPlan *plan;
  GpucoreQueue *queue;
  float input[FLOATS], expected[FLOATS];
} Worker;

static gboolean transform(const Worker *worker, float *result) {
  g_autoptr(GpucoreBuffer) data =
      gpucore_buffer_new_from_data(suite_context, worker->input, sizeof worker->input, NULL);
  return data && gpufft_plan_execute(worker->plan, worker->queue, data, data, NULL) &&
         gpucore_queue_read(worker->queue, data, 0, result, sizeof worker->input, NULL);
}

static gpointer repeat_transform(gpointer data) {
  const Worker *worker = data;
  g_autofree float *result = g_new(float, FLOATS);
  for (guint i = 0; i < ROUNDS; i++)
    if (!transform(worker, result) ||
        memcmp((const guint8 *)result, (const guint8 *)worker->expected, sizeof worker->expected) !=
            0)
      return NULL;
  return data;
}

static Worker *make_workers(guint count, GpufftPlan *plan) {
  Worker *workers = g_new(Worker, count);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (Worker *worker = workers; worker < workers + count; worker++) {
    worker->plan = plan;
    worker->queue = suite_queue;
    for (guint i = 0; i < FLOATS; i++)
      worker->input[i] = (float)g_rand_double(random);
    assert_true(transform(worker, worker->expected));
  }
  return workers;
}

/* Two of the threads share a queue, and so its scratch. */
static void one_plan_runs_on_two_queues_at_once(void **state G_GNUC_UNUSED) {
  g_autoptr(GpufftPlan) plan = suite_plan(SEVERAL_PASSES);
  g_autoptr(GpucoreQueue) second = gpucore_queue_new(suite_context, &suite_error);
  SUCCEEDS(second);
  GThread *threads[3];
  g_autofree Worker *workers = make_workers(G_N_ELEMENTS(threads), plan);
  workers[0].queue = second;
  for (guint i = 0; i < G_N_ELEMENTS(threads); i++)
    threads[i] = g_thread_new("worker", repeat_transform, &workers[i]);
  guint right = 0;
  for (guint i = 0; i < G_N_ELEMENTS(threads); i++)
    right += g_thread_join(threads[i]) != NULL;
  assert_int_equal(right, G_N_ELEMENTS(threads));
}

static void queued_work_outlives_its_plan(void **state G_GNUC_UNUSED) {
  GpufftPlan *plan = suite_plan(SEVERAL_PASSES);
  g_autofree Worker *worker = make_workers(1, plan);
  g_autoptr(GpucoreBuffer) data = suite_upload(worker->input, sizeof worker->input);
  SUCCEEDS(gpufft_plan_execute(plan, suite_queue, data, data, &suite_error));
  gpufft_plan_unref(plan);
  SUCCEEDS(
      gpucore_queue_read(suite_queue, data, 0, worker->input, sizeof worker->input, &suite_error));
  assert_memory_equal(worker->input, worker->expected, sizeof worker->input);
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *position G_GNUC_UNUSED) {
  return remove(path);
}

/* Few machines have such a locale installed, so it is compiled here. */
static gboolean enter_german_locale(void) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *path = g_build_filename(folder, "de_DE", NULL);
  const char *command[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", path, NULL};
  g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
               NULL, NULL, NULL, NULL, NULL);
  g_setenv("LOCPATH", folder, TRUE);
  gboolean entered = setlocale(LC_NUMERIC, "de_DE") != NULL;
  g_unsetenv("LOCPATH");
  nftw(folder, remove_entry, 4, FTW_DEPTH);
  return entered;
}

static void a_decimal_comma_changes_nothing(void **state G_GNUC_UNUSED) {
  if (!enter_german_locale())
    skip();
  assert_string_equal(localeconv()->decimal_point, ",");
  Case c = suite_parse("real 120 batch=3 inverse");
  suite_check(&c);
  setlocale(LC_NUMERIC, "C");
  suite_conclude();
}

static void double_needs_fp64(void **state G_GNUC_UNUSED) {
  Case c = suite_parse("16 double");
  g_autoptr(GError) error = NULL;
  g_autoptr(GpufftPlan) plan = trial_plan(suite_context, &c, &error);
  assert_int_equal(plan != NULL, suite_has(GPUCORE_CAPABILITY_FP64));
  assert_true(plan ||
              (error->code == GPUCORE_ERROR_UNSUPPORTED && strstr(error->message, "double")));
}

static void float_needs_no_fp64(void **state G_GNUC_UNUSED) {
  CHECK_CASES("48x16 batch=3", "real 74 inverse norm=ortho", "dct2 12", "9 filter=3");
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_plan_describes_itself),
      cmocka_unit_test(transforms_on_chip_need_no_scratch),
      cmocka_unit_test(scratch_is_no_larger_than_the_data),
      cmocka_unit_test(a_real_convolution_needs_one_padded_array),
      cmocka_unit_test(a_long_odd_line_keeps_half_of_its_rows),
      cmocka_unit_test(the_callers_scratch_serves),
      cmocka_unit_test(wrong_scratch_is_refused),
      cmocka_unit_test(repeated_execution_keeps_its_scratch),
      cmocka_unit_test(one_plan_runs_on_two_queues_at_once),
      cmocka_unit_test(queued_work_outlives_its_plan),
      cmocka_unit_test(a_decimal_comma_changes_nothing),
      cmocka_unit_test(double_needs_fp64),
      cmocka_unit_test(float_needs_no_fp64),
  };
  return SUITE_RUN(argc, argv, tests);
}
