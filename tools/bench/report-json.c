/* A report for programs. docs/tools.md describes its keys, which are kept for good. */
#include "report.h"

enum {
  FORMAT_VERSION = 1,
};

static void begin_list(JsonBuilder *json, const char *key) {
  json_builder_begin_array(json_builder_set_member_name(json, key));
}

static void begin(Report *report, const GpucoreDeviceInfo *device) {
  JsonBuilder *json = report->json = json_builder_begin_object(json_builder_new());
  tool_json_integer(json, "version", FORMAT_VERSION);
  json_builder_begin_object(json_builder_set_member_name(json, "device"));
  tool_json_string(json, "id", device->id);
  tool_json_string(json, "backend", device->backend);
  tool_json_string(json, "name", device->name);
  tool_json_string(json, "driver_version", device->driver_version);
  begin_list(json_builder_end_object(json), "tables");
}

static void begin_table(Report *report, const char *title,
                        const GPtrArray *libraries G_GNUC_UNUSED) {
  tool_json_string(json_builder_begin_object(report->json), "name", title);
  begin_list(report->json, "cases");
}

static void add_result(const Report *report, const BenchCase *c, const Attempt *attempt) {
  const BenchLibrary *library = attempt->library;
  if (attempt->error) {
    tool_json_string(report->json, "error", attempt->error->message);
    return;
  }
  tool_json_number(report->json, "ms", 1e3 * attempt->seconds);
  tool_json_number(report->json, "gflops", 1e-9 * c->flops / attempt->seconds);
  tool_json_number(report->json, "gb_per_s", 1e-9 * c->bytes / attempt->seconds);
  if (c->relative_error)
    tool_json_number(report->json, "relative_error", attempt->relative_error);
  if (library->count_passes)
    tool_json_integer(report->json, "passes", library->count_passes(attempt->plan));
  if (report->cold)
    tool_json_number(report->json, "first_ms", 1e3 * attempt->first_seconds);
  if (report->plans && library->describe)
    tool_json_string(report->json, "plan", library->describe(attempt->plan));
}

static void add_case(Report *report, const BenchCase *c, const Attempt *attempts, guint count) {
  JsonBuilder *json = json_builder_begin_object(report->json);
  tool_json_string(json, "name", c->name);
  tool_json_integer(json, "batch", (gint64)c->batch);
  add_result(report, c, attempts);
  begin_list(json, "peers");
  for (const Attempt *peer = attempts + 1; peer < attempts + count; peer++) {
    tool_json_string(json_builder_begin_object(json), "name", peer->library->name);
    add_result(report, c, peer);
    tool_json_number(json, "ratio", peer->seconds / attempts->seconds);
    json_builder_end_object(json);
  }
  json_builder_end_object(json_builder_end_array(json));
}

static void end_table(Report *report, const Summary *summaries, guint count) {
  JsonBuilder *json = json_builder_end_array(report->json);
  begin_list(json, "peers");
  for (const Summary *summary = summaries; summary < summaries + count; summary++) {
    tool_json_string(json_builder_begin_object(json), "name", summary->peer);
    tool_json_integer(json, "cases", summary->cases);
    tool_json_number(json, "geometric_mean", summary->geometric_mean);
    tool_json_number(json, "worst", summary->worst);
    tool_json_string(json, "worst_case", summary->worst_case);
    json_builder_end_object(json);
  }
  json_builder_end_object(json_builder_end_array(json));
}

static void end(Report *report) {
  tool_json_print(json_builder_end_object(json_builder_end_array(report->json)));
}

const ReportFormat report_as_json = {begin, begin_table, add_case, end_table, end};
