/* A report for people, printed a row at a time. */
#include "report.h"

#include <math.h>
#include <stdio.h>

static void begin(Report *report G_GNUC_UNUSED, const GpucoreDeviceInfo *device) {
  printf("%s: %s\n", device->id, device->name);
}

static void begin_table(Report *report, const char *title, const GPtrArray *libraries) {
  const BenchLibrary *own = libraries->pdata[0];
  printf("\n%s\n%-*s %9s %10s %9s %7s", title, report->name_width, "case", "batch", "ms", "GFLOPS",
         "GB/s");
  printf("%s%s", own->count_passes ? " passes" : "", report->cold ? " first ms" : "");
  for (guint i = 1; i < libraries->len; i++)
    printf(" | %8s ms  ratio%s", ((const BenchLibrary *)libraries->pdata[i])->name,
           report->cold ? " first ms" : "");
  putchar('\n');
}

static void print_number(int width, int decimals, double value) {
  if (isfinite(value))
    printf(" %*.*f", width, decimals, value);
  else
    printf(" %*s", width, "-");
}

static void print_first_time(const Report *report, const Attempt *attempt) {
  if (report->cold)
    print_number(8, 0, attempt->error ? NAN : 1e3 * attempt->first_seconds);
}

static void print_indented(const char *name, const char *text) {
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line; line++)
    if (**line)
      printf("    %s: %s\n", name, *line);
}

static void add_case(Report *report, const BenchCase *c, const Attempt *attempts, guint count) {
  const Attempt *own = &attempts[0];
  printf("%-*s %9" G_GUINT64_FORMAT, report->name_width, c->name, c->batch);
  print_number(10, 4, 1e3 * own->seconds);
  print_number(9, 1, 1e-9 * c->flops / own->seconds);
  print_number(7, 1, 1e-9 * c->bytes / own->seconds);
  if (own->library->count_passes)
    print_number(6, 0, own->plan ? (double)own->library->count_passes(own->plan) : NAN);
  print_first_time(report, own);
  for (const Attempt *peer = own + 1; peer < own + count; peer++) {
    printf(" |");
    print_number(11, 4, 1e3 * peer->seconds);
    print_number(6, 2, peer->seconds / own->seconds);
    print_first_time(report, peer);
  }
  putchar('\n');
  for (const Attempt *attempt = own; attempt < own + count; attempt++) {
    if (attempt->error)
      print_indented(attempt->library->name, attempt->error->message);
    else if (report->plans && c->relative_error)
      printf("    %s: relative error %.2g\n", attempt->library->name, attempt->relative_error);
    if (report->plans && attempt->plan && attempt->library->describe)
      print_indented("plan", attempt->library->describe(attempt->plan));
  }
  fflush(stdout);
}

static void end_table(Report *report G_GNUC_UNUSED, const Summary *summaries, guint count) {
  for (const Summary *summary = summaries; summary < summaries + count; summary++)
    printf("Speed over %s in %u cases: geometric mean %.3f, worst %.3f (%s)\n", summary->peer,
           summary->cases, summary->geometric_mean, summary->worst, summary->worst_case);
}

const ReportFormat report_as_text = {begin, begin_table, add_case, end_table, NULL};
