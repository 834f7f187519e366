/* NVIDIA's run-time compiler, where the machine has one. */
#pragma once

#include "nvrtc-prelude.h"

#include <gpucore.h>

/* Looks for an NVRTC whose output a driver of this version loads. Call it once, before the rest. */
void compiler_load(int driver_version);

/* Why nothing can be compiled for this compute capability, as a clause, or NULL if it can. */
char *compiler_explain_absence(guint compute_capability);

/* Its version and file. */
const char *compiler_describe(void);

gboolean compiler_has_cxx20(void);

typedef struct {
  NvrtcFile source;
  const NvrtcFile *headers;
  guint header_count;
  char *const *options; /* Ends in NULL. */
  guint compute_capability;
} CompilerInput;

typedef struct {
  GBytes *image; /* A cubin, or PTX for a GPU newer than the compiler. */
  char *ptx;
  char *log;
} CompilerOutput;

/* A failure to compile is a GPUCORE_ERROR_BUILD with the log. */
gboolean compiler_compile(const CompilerInput *input, CompilerOutput *output, GError **error);

void compiler_output_clear(CompilerOutput *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CompilerOutput, compiler_output_clear)
