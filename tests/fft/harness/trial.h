/* Runs one case on a device and judges everything that it did. */
#ifndef TRIAL_H
#define TRIAL_H

#include "case.h"

typedef struct {
  GpufftPlan *plan; /* NULL if planning failed. */
  double planning_seconds;
  double error; /* Relative, in the L2 norm; NaN if there was no result. */
} Outcome;

/* Fails if the library does, if the error is past the case's tolerance, if the input or a byte
 * outside the arrays changed, or if the plan misstates its sizes. */
gboolean trial_run(GpucoreQueue *queue, const Case *c, Outcome *outcome, GError **error);

/* Prints the case, what went wrong, and the plan. */
void trial_report_failure(const Case *c, const Outcome *outcome, const GError *error);

/* Plans a transform under the case's limits. */
GpufftPlan *trial_plan(GpucoreContext *context, const Case *c, GError **error);

void outcome_clear(Outcome *outcome);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

#endif
