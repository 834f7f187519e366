/* The constants and functions of NVRTC that the plugin uses, as lists like libcuda-facts.h. */
#pragma once

#define LIBNVRTC_RESULTS(X)                                                                        \
  X(NVRTC_SUCCESS, 0)                                                                              \
  X(NVRTC_ERROR_OUT_OF_MEMORY, 1)                                                                  \
  X(NVRTC_ERROR_INVALID_OPTION, 5)                                                                 \
  X(NVRTC_ERROR_COMPILATION, 6)

/* X(name after "nvrtc", parameters). Every NVRTC since 11.2 has these. */
// clang-format off
#define LIBNVRTC_FUNCTIONS(X)                                                                      \
  X(Version, (int *major, int *minor))                                                             \
  X(GetNumSupportedArchs, (int *count))                                                            \
  X(GetSupportedArchs, (int *architectures))                                                       \
  X(CreateProgram, (nvrtcProgram *program, const char *source, const char *name, int header_count, \
                    const char *const *headers, const char *const *header_names))                  \
  X(DestroyProgram, (nvrtcProgram *program))                                                       \
  X(CompileProgram, (nvrtcProgram program, int option_count, const char *const *options))          \
  X(GetProgramLogSize, (nvrtcProgram program, size_t *size))                                       \
  X(GetProgramLog, (nvrtcProgram program, char *log))                                              \
  X(GetPTXSize, (nvrtcProgram program, size_t *size))                                              \
  X(GetPTX, (nvrtcProgram program, char *ptx))                                                     \
  X(GetCUBINSize, (nvrtcProgram program, size_t *size))                                            \
  X(GetCUBIN, (nvrtcProgram program, char *cubin))
// clang-format on
