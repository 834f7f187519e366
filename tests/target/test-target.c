/* How made-up devices are described, with and without settings. */
#include "support.h"
#include "target/target.h"

static const GpucoreDeviceInfo gpu = {.name = "",
                                      .platform_name = "",
                                      .extensions = "",
                                      .type = GPUCORE_DEVICE_GPU,
                                      .capabilities = GPUCORE_CAPABILITY_PTX,
                                      .compute_capability = 90,
                                      .max_cluster_size = 8,
                                      .max_work_group_size = 1024,
                                      .max_work_item_sizes = {512},
                                      .local_memory = 65536};

static const char *const own_settings[] = {"OWN_SETTING", NULL};

static GpucoreDeviceInfo cpu_with(guint vector_bytes) {
  GpucoreDeviceInfo cpu = gpu;
  cpu.type = GPUCORE_DEVICE_CPU;
  cpu.capabilities = GPUCORE_CAPABILITY_FP64;
  cpu.vector_bytes = vector_bytes;
  return cpu;
}

static Target describe(const GpucoreDeviceInfo *device, const char *shared, const char *own) {
  g_setenv("GPUCORE_TARGET", shared, TRUE);
  g_setenv("OWN_SETTING", own, TRUE);
  Target target;
  assert_ok(target_describe(device, own_settings, &target, TEST_ERROR));
  return target;
}

static void families_follow_the_device(void **state G_GNUC_UNUSED) {
  GpucoreDeviceInfo cpu = cpu_with(32), vectorless = cpu_with(4);
  assert_int_equal(describe(&cpu, "", "").family, TARGET_CPU);
  assert_int_equal(describe(&cpu, "gpu", "").family, TARGET_GPU);
  assert_int_equal(describe(&cpu, "gpu", "cpu").family, TARGET_CPU);
  assert_int_equal(describe(&vectorless, "", "").family, TARGET_GPU);
  assert_int_equal(describe(&gpu, "cpu", "").family, TARGET_GPU);
  assert_int_equal(describe(&gpu, "", "").tensor_cores, 90);
  assert_int_equal(describe(&gpu, "portable", "").tensor_cores, 0);
  assert_int_equal(describe(&cpu, "gpu", "").tensor_cores, 0);
}

static void double_is_fast_only_on_data_centre_cards(void **state G_GNUC_UNUSED) {
  static const guint capabilities[2][8] = {{0, 50, 61, 75, 89, 103, 110, 120},
                                           {60, 70, 80, 90, 100}};
  GpucoreDeviceInfo card = gpu;
  for (int is_fast = 0; is_fast < 2; is_fast++)
    for (guint i = 0; i < (is_fast ? 5 : 8); i++) {
      card.compute_capability = capabilities[is_fast][i];
      assert_int_equal(describe(&card, "", "").is_data_centre, is_fast);
    }
}

static void limits_only_fall(void **state G_GNUC_UNUSED) {
  Target target = describe(&gpu, "local=4096,group=4096,wave=64", "cluster=2");
  assert_int_equal(target.local_bytes, 4096);
  assert_int_equal(target.max_group_size, 512);
  assert_int_equal(target.max_cluster_size, 2);
  assert_int_equal(target.warp_size, 64);
}

static void assert_vectors(guint reported, const char *setting, gint64 bytes, gint64 registers) {
  GpucoreDeviceInfo cpu = cpu_with(reported);
  cpu.platform_name = "Portable Computing Language";
  Target target = describe(&cpu, setting, "");
  assert_int_equal(target.family, TARGET_CPU);
  assert_int_equal(target.vector_bytes, bytes);
  assert_int_equal(target.vector_registers, registers);
}

static void vectors_are_the_hosts_or_the_settings(void **state G_GNUC_UNUSED) {
  assert_vectors(32, "vector=16,registers=32", 16, 32);
  assert_vectors(32, "vector=4096,registers=4096", 64, 32);
  assert_vectors(64, "vector=40,registers=20", 32, 16);
#if defined __x86_64__
  assert_vectors(64, "", 64, 32);
  assert_vectors(32, "", 32, 16);
  assert_vectors(4, "", 16, 16);
  assert_vectors(64, "vector=32", 32, 16);
  assert_vectors(32, "vector=64", 64, 32);
#elif defined __aarch64__
  assert_vectors(16, "", 16, 32);
  assert_vectors(4, "", 16, 32);
#endif
}

static void wrong_settings_are_named(void **state G_GNUC_UNUSED) {
  const char *const wrong[] = {"tpu", "gpu,,", "local=100", "group=", "wave=1e3", "registers=4"};
  for (guint i = 0; i < G_N_ELEMENTS(wrong); i++) {
    g_setenv("OWN_SETTING", wrong[i], TRUE);
    assert_fails(target_get(&gpu, own_settings, TEST_ERROR), GPUCORE_ERROR_INVALID_ARGUMENT,
                 "OWN_SETTING has");
  }
  g_unsetenv("OWN_SETTING");
  const Target *kept = NULL;
  assert_ok(kept = target_get(&gpu, own_settings, TEST_ERROR));
  assert_ptr_equal(target_get(&gpu, own_settings, NULL), kept);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(families_follow_the_device),
      cmocka_unit_test(double_is_fast_only_on_data_centre_cards),
      cmocka_unit_test(limits_only_fall),
      cmocka_unit_test(vectors_are_the_hosts_or_the_settings),
      cmocka_unit_test(wrong_settings_are_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
