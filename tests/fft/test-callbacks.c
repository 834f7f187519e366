/* Load and store callbacks. */
#include "suite.h"

#include <math.h>

enum {
  SIDE = 16,
};

static void windows(void **state G_GNUC_UNUSED) {
  CHECK_CASES("64 batch=20 load=window complex|real float|double",
              "real 12x10 inverse load=window store=window");
}

static void integer_input(void **state G_GNUC_UNUSED) {
  CHECK_CASES("real 100 batch=3 load=short offset=1 float|double", "16x8 load=uchar2 float|double",
              "large: 65536|1009 load=short complex|real|dct2");
}

static void magnitudes(void **state G_GNUC_UNUSED) {
  CHECK_CASES("32x16 store=magnitude complex|real float|double",
              "large: 512x512|100000|10007 load=short store=magnitude complex|real");
}

static void indices(void **state G_GNUC_UNUSED) {
  CHECK_CASES("4x6x5 axes=2,0 batch=2 load=position store=position in-place forward|inverse",
              "1024 batch=2 load=position store=position limits=local=2048,group=32",
              "3x37 axes=1 in-strides=1,-3 load=position store=position double",
              "3x1125 batch=2 real forward|inverse load=position store=position "
              "limits=local=4096,group=64",
              "large: 57600 batch=2 real load=position store=position",
              "6x9 load=position store=position dct2|dst3|dct1|dst4",
              "large: 128x128|300x400|32x32x128 load=position store=position complex|real");
}

static GpufftPlan *plan_with_store(const char *words, const char *source) {
  if (!suite_has(GPUCORE_CAPABILITY_COMPILER))
    skip();
  Case c = suite_parse(words);
  g_autoptr(GpufftDescriptor) descriptor = case_describe(&c);
  gpufft_descriptor_set_store_callback(descriptor, NULL, source);
  return gpufft_plan_new(suite_context, descriptor, &suite_error);
}

static void count_stores(guint length) {
  guint results = 3 * (length / 2 + 1);
  g_autofree char *words = g_strdup_printf("real 3x%u axes=1", length);
  g_autoptr(GpufftPlan) plan =
      plan_with_store(words, "float2 store(float2 x, const long *i, global void *user) {\n"
                             "  atomic_inc((global int *)user + i[0] + 3 * i[1]);\n"
                             "  return x;\n"
                             "}\n");
  SUCCEEDS(plan);
  gsize bytes = (results + 8) * sizeof(gint32);
  g_autofree gint32 *counts = g_malloc(bytes);
  g_autoptr(GpucoreBuffer) input = suite_zeros(gpufft_plan_get_input_size(plan));
  g_autoptr(GpucoreBuffer) output = suite_zeros(gpufft_plan_get_output_size(plan));
  g_autoptr(GpucoreBuffer) user = suite_zeros(bytes);
  GpufftBuffers buffers = {.size = sizeof buffers, .input = input, .output = output, .user = user};
  SUCCEEDS(gpufft_plan_execute_with(plan, suite_queue, &buffers, &suite_error));
  SUCCEEDS(gpucore_queue_read(suite_queue, user, 0, counts, bytes, &suite_error));
  for (guint i = 0; i < results + 8; i++)
    assert_int_equal(counts[i], i < results);
}

/* A GPU takes the longer line as rows, two of which hold their own mirror images. */
static void each_result_is_stored_once(void **state G_GNUC_UNUSED) {
  count_stores(20);
  count_stores(57600);
}

static double potential(guint i) {
  guint row = i / SIDE;
  return sin(2 * G_PI * 3 * row / SIDE) * cos(2 * G_PI * 2 * (i % SIDE) / SIDE);
}

static void poisson_solve(void **state G_GNUC_UNUSED) {
  g_autoptr(GpufftPlan) forward = plan_with_store(
      "real 16x16", "float wave(long i) { return (float)(i > 8 ? i - 16 : i); }\n"
                    "float2 store(float2 x, const long *i, global void *user) {\n"
                    "  float k2 = wave(i[0]) * wave(i[0]) + wave(i[1]) * wave(i[1]);\n"
                    "  return x * (k2 > 0 ? -1 / k2 : 0.0f);\n"
                    "}\n");
  SUCCEEDS(forward);
  g_autoptr(GpufftPlan) inverse = suite_plan("real 16x16 inverse");
  float data[SIDE * SIDE];
  for (guint i = 0; i < G_N_ELEMENTS(data); i++)
    data[i] = (float)(-(3 * 3 + 2 * 2) * potential(i));
  g_autoptr(GpucoreBuffer) field = suite_upload(data, sizeof data);
  g_autoptr(GpucoreBuffer) spectrum = suite_zeros(gpufft_plan_get_output_size(forward));
  SUCCEEDS(gpufft_plan_execute(forward, suite_queue, field, spectrum, &suite_error));
  SUCCEEDS(gpufft_plan_execute(inverse, suite_queue, spectrum, field, &suite_error));
  SUCCEEDS(gpucore_queue_read(suite_queue, field, 0, data, sizeof data, &suite_error));
  for (guint i = 0; i < G_N_ELEMENTS(data); i++)
    assert_true(fabs(data[i] - potential(i)) < 5e-6);
}

static void a_mistake_is_reported_with_its_line(void **state G_GNUC_UNUSED) {
  assert_null(plan_with_store("8", "float2 store(float2 x, const long *i, global void *user) {\n"
                                   "  /* 100%s %n */\n"
                                   "  return misspelt;\n"
                                   "}\n"));
  g_autoptr(GError) error = g_steal_pointer(&suite_error);
  assert_true(g_error_matches(error, GPUCORE_ERROR, GPUCORE_ERROR_BUILD));
  if (!g_regex_match_simple("[:(]3[:)].*misspelt", error->message, 0, 0))
    fail_msg("no mention of line 3 in: %s", error->message);
}

static void a_callback_of_another_type_is_refused(void **state G_GNUC_UNUSED) {
  const char *const texts[] = {
      "float store(float2 x, const long *i, global void *user) { return x.x; }",
      "float2 store(float2 x, const int *i, global void *user) { return x; }",
  };
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    assert_null(plan_with_store("8", texts[i]));
    g_autoptr(GError) error = g_steal_pointer(&suite_error);
    assert_true(g_error_matches(error, GPUCORE_ERROR, GPUCORE_ERROR_BUILD));
  }
}

static void both_texts_may_come_from_windows_files(void **state G_GNUC_UNUSED) {
  if (!suite_has(GPUCORE_CAPABILITY_COMPILER))
    skip();
  g_autoptr(GpufftDescriptor) descriptor =
      gpufft_descriptor_new(GPUFFT_COMPLEX, GPUFFT_FLOAT, 1, (guint64[]){1});
  gpufft_descriptor_set_in_place(descriptor, TRUE);
  gpufft_descriptor_set_load_callback(
      descriptor, NULL,
      "\xEF\xBB\xBF"
      "float2 load(float2 x, const long *i, global void *u) {\r\n return x * 2.0f; }\r\n// end");
  gpufft_descriptor_set_store_callback(
      descriptor, NULL,
      "\xEF\xBB\xBF"
      "float2 store(float2 x, const long *i, global void *u) {\r\n return x + 1.0f; } // end");
  g_autoptr(GpufftPlan) plan = gpufft_plan_new(suite_context, descriptor, &suite_error);
  SUCCEEDS(plan);
  float data[] = {3, 4};
  g_autoptr(GpucoreBuffer) buffer = suite_upload(data, sizeof data);
  SUCCEEDS(gpufft_plan_execute(plan, suite_queue, buffer, buffer, &suite_error));
  SUCCEEDS(gpucore_queue_read(suite_queue, buffer, 0, data, sizeof data, &suite_error));
  assert_true(data[0] == 7 && data[1] == 9);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(windows),
      cmocka_unit_test(a_callback_of_another_type_is_refused),
      cmocka_unit_test(both_texts_may_come_from_windows_files),
      cmocka_unit_test(integer_input),
      cmocka_unit_test(magnitudes),
      cmocka_unit_test(indices),
      cmocka_unit_test(each_result_is_stored_once),
      cmocka_unit_test(poisson_solve),
      cmocka_unit_test(a_mistake_is_reported_with_its_line),
  };
  return SUITE_RUN(argc, argv, tests);
}
