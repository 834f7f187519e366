/* Checks and times the libraries on one case. */
#ifndef MEASURE_H
#define MEASURE_H

#include "bench.h"

/* One library's part in one case. */
typedef struct {
  const BenchLibrary *library;
  gpointer plan;
  GError *error;         /* Why there is no time. */
  double first_seconds;  /* From the start of planning to the first result. */
  double seconds;        /* The median time of one run. */
  double relative_error; /* If the case measures that. */
} Attempt;

/* Plans the case, unless that has been tried. */
void attempt_prepare(Attempt *attempt, GpucoreQueue *queue, const BenchCase *c);
void attempt_clear(Attempt *attempt);

/* Takes `rounds` samples of each attempt that gives the right result, in turns. */
void measure_case(GpucoreQueue *queue, const BenchCase *c, Attempt *attempts, guint count,
                  guint rounds);

#endif
