/* Picks the target that $FUZZ_TARGET names, and writes its seeds into the folder $FUZZ_CORPUS. */
#include "fuzz.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

static const Target *target;

void add_seed(const void *data, gsize size) {
  static guint count;
  g_autofree char *path = g_strdup_printf("%s/seed-%u", g_getenv("FUZZ_CORPUS"), count++);
  g_assert_true(g_file_set_contents(path, data, (gssize)size, NULL));
}

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv) {
  const Target *targets[] = {&cache_target,      &icd_target, &npy_target,    &opencl_c_target,
                             &pocl_cache_target, &ptx_target, &verdict_target};
  for (gsize i = 0; i < G_N_ELEMENTS(targets); i++)
    if (g_strcmp0(targets[i]->name, g_getenv("FUZZ_TARGET")) == 0)
      target = targets[i];
  g_assert_nonnull(target);
  g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  if (g_getenv("FUZZ_CORPUS"))
    target->seed();
  return 0;
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  target->run(data, size);
  return 0;
}
