/* What the FFT test programs share: the device, the settings, and lists of cases.
 *
 * A program takes a pattern for the names of the tests to run, and these settings:
 *   GPUCORE_DEVICE=SPEC     the device
 *   GPUCORE_TEST_LARGE=1    every variant of each case, and large cases: for a real GPU
 *   GPUCORE_TEST_SHARD=I/N  only every Nth case, from the Ith (counted from 0)
 *   GPUCORE_TEST_VERBOSE=1  print each case's error and planning time */
#ifndef SUITE_H
#define SUITE_H

#include "trial.h"

#include <setjmp.h>

#include <cmocka.h>

extern GpucoreContext *suite_context;
extern GpucoreQueue *suite_queue;

#define SUITE_RUN(argc, argv, tests) suite_run(argc, argv, tests, G_N_ELEMENTS(tests))
int suite_run(int argc, char **argv, const struct CMUnitTest *tests, gsize count);

gboolean suite_is_large(void);
gboolean suite_has(GpucoreCapabilities capabilities);

/* Checks a case if it is in this shard. A failure is printed and counted, and the test goes on. */
void suite_check(const Case *c);

/* Ends a test that called suite_check(): it fails if a case did, and is skipped if none ran. */
void suite_conclude(void);

/* Checks cases in words, and concludes. A word may have alternatives, as in "float|double": the
 * large setting tries every combination, and otherwise successive cases take turns. A case that
 * starts with "large:" needs that setting. */
#define CHECK_CASES(...) suite_check_words((const char *const[]){__VA_ARGS__, NULL})
void suite_check_words(const char *const *cases);

/* These fail the test at once if the library refuses. */
Case suite_parse(const char *words);
GpufftPlan *suite_plan(const char *words);
GpucoreBuffer *suite_upload(const void *data, guint64 size);
GpucoreBuffer *suite_zeros(guint64 size);

/* Fails the test with the message in `suite_error` unless `call` gives true or a handle. */
extern GError *suite_error;
#define SUCCEEDS(call) ((call) ? (void)0 : suite_fail(__FILE__, __LINE__))
G_NORETURN void suite_fail(const char *file, int line);

#endif
