/* What the OpenCL plugins do that a test cannot stage from outside: time passing, and a user who
 * lacks permissions. */
#include "diagnose.h"
#include "support.h"
#include "verdict.h"

#include <glib/gstdio.h>
#include <unistd.h>

static GString *reported;

/* Takes the place of the library's. */
void gpucore_survey_add_problem(G_GNUC_UNUSED GpucoreSurvey *survey, const char *code,
                                const char *file, const char *cause, const char *fix) {
  g_string_printf(reported, "%s|%s|%s|%s", code, file, cause, fix);
}

static Verdict *make_verdict(const char *last_tag, gint64 time) {
  GString *text = g_string_new(NULL);
  transcript_append(text, "hello", "");
  transcript_append(text, "file", "/proc/self/exe");
  transcript_append(text, last_tag, "");
  verdict_seal(text, time);
  g_autoptr(GBytes) transcript = g_string_free_to_bytes(text);
  return verdict_parse(transcript);
}

static void failures_expire_after_ten_minutes(G_GNUC_UNUSED void **state) {
  const char *failures[] = {"died", "hung", "error"};
  for (gsize i = 0; i < G_N_ELEMENTS(failures); i++) {
    g_autoptr(Verdict) verdict = make_verdict(failures[i], 1000);
    assert_true(verdict_is_current(verdict, 1000 + 599));
    assert_false(verdict_is_current(verdict, 1000 + 600));
    /* The clock was set back. */
    assert_false(verdict_is_current(verdict, 999));
  }
  g_autoptr(Verdict) healthy = make_verdict("done", 1000);
  assert_true(verdict_is_current(healthy, G_MAXINT32));
}

static void a_closed_device_node_is_reported(G_GNUC_UNUSED void **state) {
  enum {
    NOBODY = 65534
  };
  uid_t user = geteuid();
  if (user == 0 && seteuid(NOBODY) != 0)
    skip();
  char dev[] = "/tmp/gpucore-test-XXXXXX";
  g_autofree char *node = g_build_filename(g_mkdtemp(dev), "kfd", NULL);
  g_file_set_contents(node, "", 0, NULL);
  reported = g_string_new(NULL);
  diagnose_device_nodes(NULL, dev);
  gboolean quiet_when_open = reported->len == 0;
  g_chmod(node, 0444);
  diagnose_device_nodes(NULL, dev);
  g_remove(node);
  g_rmdir(dev);
  assert_int_equal(seteuid(user), 0);

  g_autofree char *text = g_string_free(reported, FALSE);
  assert_true(quiet_when_open);
  assert_contains(text, "device-permissions");
  assert_contains(text, node);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(failures_expire_after_ten_minutes),
      cmocka_unit_test(a_closed_device_node_is_reported),
  };
  return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
