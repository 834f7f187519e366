/* Turns operands into lists of cases. */
#include "fft-suites.h"

#include <gpufft.h>
#include <math.h>

#define MAX_POINTS (G_GINT64_CONSTANT(1) << 32) /* Of one transform, and in a batch's count. */
#define OWN_SHAPES "shapes"

#define STANDARD                                                                                   \
  "16 1024 8192 16x16 128x128 1024x1024 8x8x64 16x16x16 16x16x128 32x32x128 128x128x128"
#define HARDER                                                                                     \
  "1000 1009 4095 10007 65536 1048576 16777216 1080x1920 96x96x96 256x256x256 512x512x512"

enum {
  RANDOM_CASES = 40,
};

static const struct {
  const char *name;
  const char *cases; /* NULL for random ones. */
  const char *words;
} named_suites[] = {
    {"standard", STANDARD, ""},
    {"harder", HARDER, ""},
    {"real", STANDARD, ",real"},
    {"double", STANDARD, ",double"},
    {"fast-math", STANDARD, ",fast-math"},
    {"convolution", "1024x1024 1024x1024,real", ",convolution"},
    {"single", "1048576", ",batch=1"},
    {"random", NULL, ""},
};

static gboolean parse_number(const char *word, gint64 least, guint64 *number, GError **error) {
  guint count = 0;
  return tool_parse_integers(word, strchr(word, '=') + 1, ',', least, MAX_POINTS - 1,
                             (gint64 *)number, 1, &count, error);
}

static gboolean parse_shape(const char *text, FftTask *task, GError **error) {
  if (!tool_parse_integers("a shape", text, 'x', 1, MAX_POINTS, (gint64 *)task->shape, FFT_MAX_RANK,
                           &task->rank, NULL))
    return tool_fail_usage(error, "'%s' is neither a suite nor a shape of 1 to %d lengths", text,
                           FFT_MAX_RANK);
  double points = 1;
  for (guint axis = 0; axis < task->rank; axis++)
    points *= (double)task->shape[axis];
  return points <= MAX_POINTS || tool_fail_usage(error, "%s has more than 2^32 points", text);
}

static gboolean parse_task(const char *text, FftTask *task, GError **error) {
  static const char *const names[] = {"real",         "double",    "inverse",     "in-place",
                                      "out-of-place", "fast-math", "convolution", NULL};
  gboolean out_of_place = FALSE;
  gboolean *const flags[] = {&task->real,   &task->is_double, &task->inverse,    &task->in_place,
                             &out_of_place, &task->fast_math, &task->convolution};
  g_auto(GStrv) words = g_strsplit(text, ",", -1);
  if (!parse_shape(*words ? *words : "", task, error))
    return FALSE;
  for (char **word = words + 1; *word; word++) {
    guint choice = 0;
    guint64 seed = 0;
    if (g_str_has_prefix(*word, "batch=") || g_str_has_prefix(*word, "seed=")) {
      if (!parse_number(*word, 1, **word == 'b' ? &task->batch : &seed, error))
        return FALSE;
    } else if (tool_parse_choice("a word of a case", *word, names, &choice, error)) {
      *flags[choice] = TRUE;
    } else {
      return FALSE;
    }
  }
  if (task->convolution && (task->in_place || task->inverse))
    return tool_fail_usage(error, "a convolution is neither in place nor inverse");
  task->in_place = !out_of_place && (task->in_place || !(task->real || task->convolution));
  if ((double)task->batch * (double)fft_task_points(task) > 256.0 * MAX_POINTS)
    return tool_fail_usage(error, "%s has more than 2^40 points", text);
  return TRUE;
}

static gboolean add_case(FftSuite *suite, const char *name, const char *words, GError **error) {
  g_autofree char *text = g_strconcat(name, words, NULL);
  FftCase c = {0};
  if (!parse_task(text, &c.task, error))
    return FALSE;
  c.name = g_strdup(name);
  g_array_append_val(suite->cases, c);
  return TRUE;
}

static guint next_prime(guint length) {
  for (guint factor = 2; factor * factor <= length; factor++) {
    if (length % factor == 0) {
      length++;
      factor = 1;
    }
  }
  return length;
}

/* From 2^6 to 2^22 points in 1 to 3 axes. A quarter of the lengths are prime and the others have no
 * factor above 7. Half of the cases are real. */
static char *make_random_cases(guint32 seed) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  GString *cases = g_string_new(NULL);
  for (guint i = 0; i < RANDOM_CASES; i++) {
    guint rank = 1 + i % FFT_MAX_RANK;
    double bits = g_rand_double_range(random, 4 + 2 * rank, 22);
    guint64 shape[FFT_MAX_RANK];
    for (guint axis = 0; axis < rank; axis++) {
      guint left = rank - axis;
      double share = bits / left * (left > 1 ? g_rand_double_range(random, 0.7, 1.3) : 1);
      bits -= share;
      guint length = (guint)ceil(exp2(share));
      gboolean prime = g_rand_int_range(random, 0, 4) == 0;
      shape[axis] = prime ? next_prime(length) : gpufft_next_fast_length(length);
    }
    g_autofree char *text = tool_format_shape(rank, shape);
    g_string_append_printf(cases, "%s%s%s", i ? " " : "", text, i % 2 ? ",real" : "");
  }
  return g_string_free(cases, FALSE);
}

static void clear_case(gpointer c) {
  g_free(((FftCase *)c)->name);
}

static void free_suite(gpointer data) {
  FftSuite *suite = data;
  g_array_unref(suite->cases);
  g_free(suite->name);
  g_free(suite);
}

static FftSuite *add_suite(GPtrArray *suites, const char *name) {
  FftSuite *suite = g_new(FftSuite, 1);
  *suite = (FftSuite){g_strdup(name), g_array_new(FALSE, FALSE, sizeof(FftCase))};
  g_array_set_clear_func(suite->cases, clear_case);
  g_ptr_array_add(suites, suite);
  return suite;
}

static gboolean add_named(FftSuite *suite, guint index, const char *more_words, GError **error) {
  const char *seed = strstr(more_words, ",seed=");
  g_autofree char *cases =
      named_suites[index].cases
          ? g_strdup(named_suites[index].cases)
          : make_random_cases(seed ? g_ascii_strtoull(strchr(seed, '=') + 1, NULL, 10) : 1);
  g_autofree char *words = g_strconcat(named_suites[index].words, more_words, NULL);
  g_auto(GStrv) names = g_strsplit(cases, " ", -1);
  for (char **name = names; *name; name++)
    if (!add_case(suite, *name, words, error))
      return FALSE;
  return TRUE;
}

static gboolean add_operand(GPtrArray *suites, const char *operand, GError **error) {
  gsize length = strcspn(operand, ",");
  g_autofree char *head = g_strndup(operand, length);
  for (guint i = 0; i < G_N_ELEMENTS(named_suites); i++)
    if (g_str_equal(head, named_suites[i].name))
      return add_named(add_suite(suites, operand), i, operand + length, error);
  FftSuite *last = suites->len ? suites->pdata[suites->len - 1] : NULL;
  if (!last || !g_str_equal(last->name, OWN_SHAPES))
    last = add_suite(suites, OWN_SHAPES);
  return add_case(last, operand, "", error);
}

GPtrArray *fft_suites_parse(const char *const *operands, GError **error) {
  static const char *const defaults[] = {"standard", "fast-math", NULL};
  g_autoptr(GPtrArray) suites = g_ptr_array_new_with_free_func(free_suite);
  for (const char *const *operand = *operands ? operands : defaults; *operand; operand++)
    if (!add_operand(suites, *operand, error))
      return NULL;
  return g_steal_pointer(&suites);
}
