/* Reads the probe's transcripts, and tells when they are out of date. */
#include "verdict.h"
#include "library-files.h"

/* A failure may come of something other than files, such as a busy machine. */
#define FAILURE_SECONDS 600

static void set_outcome(Verdict *verdict, Outcome outcome, const char *detail) {
  verdict->outcome = outcome;
  verdict->detail = detail;
}

static void read_record(Verdict *verdict, const char *record) {
  const char *value = strchr(record, ' ');
  if (!value)
    return;
  g_autofree char *tag = g_strndup(record, (gsize)(value++ - record));
  if (g_str_equal(tag, "hello"))
    set_outcome(verdict, VERDICT_DIED, "ends the process");
  else if (g_str_equal(tag, "done"))
    set_outcome(verdict, VERDICT_HEALTHY, "");
  else if (g_str_equal(tag, "error"))
    set_outcome(verdict, VERDICT_NOT_LOADED, value);
  else if (g_str_equal(tag, "died") && verdict->outcome == VERDICT_DIED)
    set_outcome(verdict, VERDICT_DIED, value);
  else if (g_str_equal(tag, "hung") && verdict->outcome == VERDICT_DIED)
    set_outcome(verdict, VERDICT_HUNG, value);
  else if (g_str_equal(tag, "path"))
    verdict->path = value;
  else if (g_str_equal(tag, "file"))
    g_ptr_array_add(verdict->files, (gpointer)value);
  else if (g_str_equal(tag, "device"))
    verdict->device_count++;
  else if (g_str_equal(tag, "ocl-icd"))
    verdict->is_ocl_icd = TRUE;
  else if (g_str_equal(tag, "opencl-3"))
    verdict->has_opencl_3 = TRUE;
  else if (g_str_equal(tag, "time"))
    g_ascii_string_to_signed(value, 10, 0, G_MAXINT64, &verdict->time, NULL);
  else if (g_str_equal(tag, "stamp"))
    verdict->stamp = value;
}

Verdict *verdict_parse(GBytes *transcript) {
  Verdict *verdict = g_new(Verdict, 1);
  *verdict = (Verdict){g_bytes_ref(transcript), .detail = "", .files = g_ptr_array_new()};
  gsize size;
  const char *text = g_bytes_get_data(transcript, &size);
  for (gsize at = 0; at < size && memchr(text + at, '\0', size - at); at += strlen(text + at) + 1)
    read_record(verdict, text + at);
  return verdict;
}

void verdict_free(Verdict *verdict) {
  g_ptr_array_unref(verdict->files);
  g_bytes_unref(verdict->transcript);
  g_free(verdict);
}

static char *make_stamp(const Verdict *verdict) {
  g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
  for (guint i = 0; i < verdict->files->len; i++)
    library_add_stamp(digest, verdict->files->pdata[i]);
  return g_strdup(g_checksum_get_string(digest));
}

void transcript_append(GString *transcript, const char *tag, const char *value) {
  /* The probe may have been cut off within a record. */
  if (transcript->len > 0 && transcript->str[transcript->len - 1] != '\0')
    g_string_append_c(transcript, '\0');
  g_string_append_printf(transcript, "%s %s", tag, value);
  g_string_append_c(transcript, '\0');
}

void verdict_seal(GString *transcript, gint64 now) {
  g_autofree char *time = g_strdup_printf("%" G_GINT64_FORMAT, now);
  transcript_append(transcript, "time", time);
  g_autoptr(GBytes) bytes = g_bytes_new(transcript->str, transcript->len);
  g_autoptr(Verdict) verdict = verdict_parse(bytes);
  g_autofree char *stamp = make_stamp(verdict);
  transcript_append(transcript, "stamp", stamp);
}

gboolean verdict_is_current(const Verdict *verdict, gint64 now) {
  gboolean recent = verdict->time <= now && now - verdict->time < FAILURE_SECONDS;
  if (verdict->outcome == VERDICT_UNKNOWN || (verdict->outcome != VERDICT_HEALTHY && !recent))
    return FALSE;
  g_autofree char *stamp = make_stamp(verdict);
  return g_strcmp0(stamp, verdict->stamp) == 0;
}
