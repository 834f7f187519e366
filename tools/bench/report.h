/* The two forms of a benchmark's report. In every list of attempts, gpucore's comes first. */
#ifndef REPORT_H
#define REPORT_H

#include "measure.h"

/* How many times as fast as a peer gpucore is, over the cases of a table that both ran. */
typedef struct {
  const char *peer;
  guint cases;
  double geometric_mean;
  double worst;
  const char *worst_case;
} Summary;

typedef struct {
  JsonBuilder *json; /* NULL for text. */
  gboolean plans;    /* Show each plan's description. */
  gboolean cold;     /* Show the time to the first result. */
  int name_width;
} Report;

typedef struct {
  void (*begin)(Report *report, const GpucoreDeviceInfo *device);
  void (*begin_table)(Report *report, const char *title, const GPtrArray *libraries);
  void (*add_case)(Report *report, const BenchCase *c, const Attempt *attempts, guint count);
  void (*end_table)(Report *report, const Summary *summaries, guint count);
  void (*end)(Report *report); /* May be NULL. */
} ReportFormat;

extern const ReportFormat report_as_text, report_as_json;

#endif
