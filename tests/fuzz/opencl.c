/* What the OpenCL plugins read: .icd files, the probe's transcripts, and pocl's cache. */
#include "fuzz.h"
#include "icd-files.h"
#include "pocl-cache.h"
#include "verdict.h"

static void run_icd(const guint8 *data, gsize size) {
  gboolean untidy;
  g_autofree char *library = icd_parse((const char *)data, size, &untidy);
  g_assert_true(!library || (*library && !strpbrk(library, "\r\n")));
}

static void seed_icd(void) {
  ADD_TEXT("libpocl.so.2\n");
  ADD_TEXT("\xEF\xBB\xBF /usr/lib/a.so \r\n");
  ADD_TEXT("\xFF\xFEl\0i\0b\0\r\0\n\0");
}

const Target icd_target = {"icd", run_icd, seed_icd};

static void run_verdict(const guint8 *data, gsize size) {
  g_autoptr(GBytes) transcript = g_bytes_new(data, size);
  g_autoptr(Verdict) verdict = verdict_parse(transcript);
  g_assert_true(strlen(verdict->detail) < size + 20);
  g_assert_true(!verdict->path || strlen(verdict->path) < size);
  /* Without the files, which are not the fuzzer's to look at. */
  g_ptr_array_set_size(verdict->files, 0);
  g_assert_true(!verdict_is_current(verdict, 1000) || verdict->stamp);
}

static void seed_verdict(void) {
  ADD_TEXT("hello \0path a\0file a\0device b\0ocl-icd \0opencl-3 \0done \0time 999\0stamp 0\0");
  ADD_TEXT("hello \0error no\0hung 5\0died crashes\0time 1\0");
}

const Target verdict_target = {"verdict", run_verdict, seed_verdict};

static void run_pocl_cache(const guint8 *data, gsize size) {
  g_assert_false(pocl_cache_is_whole_library(data, size) &&
                 pocl_cache_is_whole_bitcode(data, size));
}

static void seed_pocl_cache(void) {
  const guint8 library[64] = "\177ELF";
  const guint8 bitcode[28] = "BC\xC0\xDE";
  add_seed(library, sizeof library);
  add_seed(bitcode, sizeof bitcode);
}

const Target pocl_cache_target = {"pocl-cache", run_pocl_cache, seed_pocl_cache};
