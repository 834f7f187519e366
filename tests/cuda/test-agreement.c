/* Runs the same OpenCL C on CUDA and on pocl, and compares every result. */
#include "programs.h"
#include "support.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define ITEMS 512
#define INPUTS (ITEMS * 3 * 4)

typedef struct {
  gint32 line;
  float ulps;
  union {
    gint64 integer;
    double real;
  };
} Record;

static GpucoreContext *cuda;
static GpucoreContext *pocl;

static double random_real(GRand *random) {
  static const double special[] = {0, -0.0, 1, -1, 0.5, -2.5, 3, 1e10, INFINITY, -INFINITY, NAN};
  if (g_rand_int_range(random, 0, 4) == 0)
    return special[g_rand_int_range(random, 0, G_N_ELEMENTS(special))];
  return g_rand_double_range(random, -4, 4);
}

/* One in four is near a power of two, where the ends of every type's range lie. */
static guint64 random_integer(GRand *random) {
  if (g_rand_int_range(random, 0, 4) == 0)
    return ((guint64)1 << (8 * g_rand_int_range(random, 1, 9) - 1)) -
           g_rand_int_range(random, 0, 2);
  gint64 bits = (gint64)((guint64)g_rand_int(random) << 32 | g_rand_int(random));
  return bits >> g_rand_int_range(random, 0, 64);
}

static guint64 *make_input(gboolean is_real) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  guint64 *input = g_new(guint64, INPUTS);
  for (guint i = 0; i < INPUTS; i++) {
    double real = random_real(random);
    input[i] = random_integer(random);
    if (is_real)
      memcpy(&input[i], &real, sizeof real);
  }
  return input;
}

static Record *run(GpucoreContext *context, const RecordingProgram *recording) {
  g_autofree char *source = read_recording_program(recording->file);
  g_autoptr(GpucoreProgram) program = NULL;
  assert_ok(program = gpucore_program_new(context, GPUCORE_LANGUAGE_OPENCL_C, source,
                                          recording->options, TEST_ERROR));
  g_autoptr(GpucoreKernel) kernel = gpucore_kernel_new(program, "record", NULL);
  g_autoptr(GpucoreQueue) queue = gpucore_queue_new(context, NULL);

  const gsize size = sizeof(Record) * ITEMS * RECORD_SLOTS;
  Record *records = g_malloc0(size);
  g_autofree guint64 *values = make_input(g_str_equal(recording->file, "reals.cl"));
  g_autoptr(GpucoreBuffer) input =
      gpucore_buffer_new_from_data(context, values, INPUTS * sizeof *values, NULL);
  g_autoptr(GpucoreBuffer) output = gpucore_buffer_new_from_data(context, records, size, NULL);
  const GpucoreArg args[] = {gpucore_arg_buffer(input), gpucore_arg_buffer(output),
                             gpucore_arg_local(67), gpucore_arg_local(100000)};
  /* pocl takes minutes to vectorise the others over a work-group. */
  const GpucoreRange range =
      gpucore_range(ITEMS, g_str_equal(recording->file, "groups.cl") ? 64 : 1);
  assert_ok(gpucore_queue_launch(queue, kernel, &range, args,
                                 gpucore_kernel_get_parameter_count(kernel), TEST_ERROR));
  assert_ok(gpucore_queue_read(queue, output, 0, records, size, TEST_ERROR));
  return records;
}

static gboolean agree(const Record *a, const Record *b, gboolean is_single) {
  if (a->line != b->line || a->ulps < 0)
    return a->line == b->line && a->integer == b->integer;
  double ulp = is_single ? FLT_EPSILON * MAX(fabs(b->real), FLT_MIN)
                         : DBL_EPSILON * MAX(fabs(b->real), DBL_MIN);
  return a->real == b->real || (isnan(a->real) && isnan(b->real)) ||
         (isfinite(ulp) && fabs(a->real - b->real) <= a->ulps * ulp);
}

static void report(const Record *found, const Record *expected, guint item, guint slot) {
  print_error("Line %d, item %u, record %u: ", found->line, item, slot);
  if (found->ulps < 0)
    print_error("%" G_GINT64_FORMAT " on CUDA, %" G_GINT64_FORMAT " on pocl\n", found->integer,
                expected->integer);
  else
    print_error("%.17g on CUDA, %.17g on pocl\n", found->real, expected->real);
}

static void results_agree(void **state) {
  const RecordingProgram *recording = *state;
  g_autofree Record *expected = run(pocl, recording);
  g_autofree Record *found = run(cuda, recording);
  assert_true(expected[0].line > 0 && expected[RECORD_SLOTS - 1].line == 0);
  guint differences = 0;
  for (guint slot = 0; slot < RECORD_SLOTS; slot++) {
    guint before = differences;
    for (guint item = 0; item < ITEMS; item++) {
      guint i = item * RECORD_SLOTS + slot;
      if (!agree(&found[i], &expected[i], strstr(recording->options, "SINGLE") != NULL) &&
          differences++ < before + 3)
        report(&found[i], &expected[i], item, slot);
    }
  }
  assert_int_equal(differences, 0);
}

int main(void) {
  static RecordingProgram programs[] = {
      {"groups.cl", "-DN=1"},
      {"reals.cl", "-DT=float -DN=1 -DSINGLE"},
      {"reals.cl", "-DT=float -DN=4 -DSINGLE"},
      {"reals.cl", "-DT=double -DN=1"},
      {"reals.cl", "-DT=double -DN=2"},
      {"integers.cl", "-DT=char -DU=uchar -DN=1"},
      {"integers.cl", "-DT=uchar -DU=uchar -DN=4"},
      {"integers.cl", "-DT=short -DU=ushort -DN=2"},
      {"integers.cl", "-DT=ushort -DU=ushort -DN=1"},
      {"integers.cl", "-DT=int -DU=uint -DN=3"},
      {"integers.cl", "-DT=uint -DU=uint -DN=1"},
      {"integers.cl", "-DT=long -DU=ulong -DN=1"},
      {"integers.cl", "-DT=ulong -DU=ulong -DN=2"},
  };
  g_autoptr(GpucoreContext) gpu = cuda =
      gpucore_context_open("cuda", GPUCORE_CAPABILITY_COMPILER, NULL);
  g_autoptr(GpucoreContext) cpu = pocl =
      gpu ? gpucore_context_open("pocl", GPUCORE_CAPABILITY_FP64, NULL) : NULL;
  if (!cpu) {
    g_print("Skipped: this needs an NVIDIA GPU, NVRTC and pocl\n");
    return TEST_SKIPPED;
  }
  struct CMUnitTest tests[G_N_ELEMENTS(programs)];
  for (guint i = 0; i < G_N_ELEMENTS(programs); i++)
    tests[i] = (struct CMUnitTest){programs[i].options, results_agree, NULL, NULL, &programs[i]};
  if (g_getenv("GPUCORE_TEST_FILTER"))
    cmocka_set_test_filter(g_getenv("GPUCORE_TEST_FILTER"));
  return cmocka_run_group_tests(tests, NULL, NULL);
}
