/* Opens the device for a test program, and picks and tallies its cases. */
#include "suite.h"

#include <stdio.h>
#include <stdlib.h>

enum {
  EXIT_SKIPPED = 77,
};

GpucoreContext *suite_context;
GpucoreQueue *suite_queue;
GError *suite_error;

static struct {
  guint64 shard, shard_count;
  guint seen, turn;      /* In the program. */
  guint checked, failed; /* In the current test. */
} tally = {.shard_count = 1};

void suite_fail(const char *file, int line) {
  print_error("%s\n", suite_error ? suite_error->message : "failed without an error");
  g_clear_error(&suite_error);
  _fail(file, line);
  abort();
}

gboolean suite_is_large(void) {
  return g_strcmp0(g_getenv("GPUCORE_TEST_LARGE"), "1") == 0;
}

gboolean suite_has(GpucoreCapabilities capabilities) {
  const GpucoreDeviceInfo *info =
      gpucore_device_get_info(gpucore_context_get_device(suite_context));
  return (info->capabilities & capabilities) == capabilities;
}

static gboolean read_shard(GError **error) {
  const char *setting = g_getenv("GPUCORE_TEST_SHARD");
  if (!setting)
    return TRUE;
  g_auto(GStrv) parts = g_strsplit(setting, "/", 2);
  const char *count = parts[0] && parts[1] ? parts[1] : "";
  return g_ascii_string_to_unsigned(count, 10, 1, G_MAXUINT, &tally.shard_count, error) &&
         g_ascii_string_to_unsigned(parts[0], 10, 0, tally.shard_count - 1, &tally.shard, error);
}

int suite_run(int argc, char **argv, const struct CMUnitTest *tests, gsize count) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GpucoreContext) context = gpucore_context_open(NULL, GPUCORE_CAPABILITY_NONE, &error);
  g_autoptr(GpucoreQueue) queue = context ? gpucore_queue_new(context, &error) : NULL;
  if (!queue || !read_shard(&error)) {
    fprintf(stderr, "%s\n", error->message);
    return g_error_matches(error, GPUCORE_ERROR, GPUCORE_ERROR_NO_DEVICE) ? EXIT_SKIPPED : 1;
  }
  suite_context = context;
  suite_queue = queue;
  if (argc > 1)
    cmocka_set_test_filter(argv[1]);
  return _cmocka_run_group_tests(argv[0], tests, count, NULL, NULL) != 0;
}

/* Whether the device lacks what the case needs, and the library said so. */
static gboolean is_rightly_refused(const Case *c, const GError *error) {
  if (!g_error_matches(error, GPUCORE_ERROR, GPUCORE_ERROR_UNSUPPORTED))
    return FALSE;
  if (c->precision == GPUFFT_DOUBLE && !suite_has(GPUCORE_CAPABILITY_FP64))
    return strstr(error->message, "double") != NULL;
  return (c->load || c->store) && !suite_has(GPUCORE_CAPABILITY_COMPILER);
}

void suite_check(const Case *c) {
  if (tally.seen++ % tally.shard_count != tally.shard)
    return;
  g_auto(Outcome) outcome = {0};
  g_autoptr(GError) error = NULL;
  if (!trial_run(suite_queue, c, &outcome, &error)) {
    if (is_rightly_refused(c, error))
      return;
    trial_report_failure(c, &outcome, error);
    tally.failed++;
  }
  tally.checked++;
  if (g_getenv("GPUCORE_TEST_VERBOSE")) {
    g_autofree char *words = case_to_words(c);
    fprintf(stderr, "%9.2e %6.2f s  %s\n", outcome.error, outcome.planning_seconds, words);
  }
}

void suite_conclude(void) {
  guint checked = tally.checked;
  guint failed = tally.failed;
  tally.checked = tally.failed = 0;
  if (failed)
    fail_msg("%u of %u cases failed", failed, checked);
  if (!checked)
    skip();
}

Case suite_parse(const char *words) {
  Case c;
  SUCCEEDS(case_parse(words, &c, &suite_error));
  return c;
}

/* Combination number `variant` of the alternatives; `count` receives how many there are. */
static Case parse_variant(const char *words, guint variant, guint *count) {
  g_auto(GStrv) split = g_strsplit(words, " ", -1);
  g_autoptr(GString) chosen = g_string_new(NULL);
  *count = 1;
  for (char **word = split; *word; word++) {
    g_auto(GStrv) alternatives = g_strsplit(*word, "|", -1);
    guint length = g_strv_length(alternatives);
    if (length)
      g_string_append_printf(chosen, "%s ", alternatives[variant / *count % length]);
    *count *= MAX(length, 1);
  }
  return suite_parse(chosen->str);
}

void suite_check_words(const char *const *cases) {
  for (; *cases; cases++) {
    gboolean large = g_str_has_prefix(*cases, "large:");
    const char *words = *cases + (large ? strlen("large:") : 0);
    guint count = 1;
    if (suite_is_large()) {
      for (guint variant = 0; variant < count; variant++) {
        Case c = parse_variant(words, variant, &count);
        suite_check(&c);
      }
    } else if (!large) {
      /* A prime step visits every combination, and changes several words at a time. */
      Case c = parse_variant(words, 11 * tally.turn++, &count);
      suite_check(&c);
    }
  }
  suite_conclude();
}

GpufftPlan *suite_plan(const char *words) {
  Case c = suite_parse(words);
  GpufftPlan *plan = trial_plan(suite_context, &c, &suite_error);
  SUCCEEDS(plan);
  return plan;
}

GpucoreBuffer *suite_upload(const void *data, guint64 size) {
  GpucoreBuffer *buffer = gpucore_buffer_new_from_data(suite_context, data, size, &suite_error);
  SUCCEEDS(buffer);
  return buffer;
}

GpucoreBuffer *suite_zeros(guint64 size) {
  GpucoreBuffer *buffer = gpucore_buffer_new(suite_context, size, &suite_error);
  SUCCEEDS(buffer && gpucore_queue_fill(suite_queue, buffer, 0, size, "", 1, &suite_error));
  return buffer;
}
