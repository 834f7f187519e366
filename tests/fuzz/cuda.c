/* What the cuda plugin reads: the headings of PTX, and OpenCL C. */
#include "fuzz.h"
#include "ptx.h"
#include "translate/translate.h"

static void run_ptx(const guint8 *data, gsize size) {
  g_autofree char *text = g_strndup((const char *)data, size);
  g_autoptr(GPtrArray) signatures = ptx_read_signatures(text);
  g_assert_nonnull(signatures);
}

static void seed_ptx(void) {
  ADD_TEXT(
      ".version 6.0 // .entry no\n/* { */ .visible .entry k(.param .u64 .ptr .global .align 4 a,"
      ".param .align 16 .b8 b[32], .param .f32 c) .reqntid 16, 2, 1 .maxntid 32 { ret; }");
}

const Target ptx_target = {"ptx", run_ptx, seed_ptx};

static void run_opencl_c(const guint8 *data, gsize size) {
  g_autofree char *source = g_strndup((const char *)data, size);
  /* The machine's files are not the fuzzer's to read. */
  if (strstr(source, "include"))
    return;
  g_auto(Options) options = {0};
  g_auto(Translation) translation = {0};
  g_autoptr(GError) error = NULL;
  g_assert_true(options_read(&options, (char *const[]){NULL}, NULL));
  gboolean translated = translate(&translation, source, &options, &error);
  g_assert_true(translated ? translation.source && !error : error != NULL);
}

static void seed_opencl_c(void) {
  ADD_TEXT("#define JOIN(a, ...) a##__VA_ARGS__ #a\n#if defined(X) || (1 << 3) / 2 > 'a' ? 1 : 0\n"
           "#error no\n#elif 1\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n#line 9\n");
  ADD_TEXT("typedef struct { int n; float4 v[2]; } S;\nconstant S table = {.n = 0x1fu};\n"
           "static float f(private float *p) { return *p * 1e-3f; } /* c */\n");
  ADD_TEXT("kernel __attribute__((reqd_work_group_size(8, 1, 1)))\n"
           "void k(global float4 *restrict x, local int *l, uint n) {\n  local float t[8];\n"
           "  for (int i = 0; i < n; i++) x[i].s01 = ((float4)(1, 2, (float2)(3))).hi << 2;\n"
           "  barrier(CLK_LOCAL_MEM_FENCE);\n}\n");
}

const Target opencl_c_target = {"opencl-c", run_opencl_c, seed_opencl_c};
