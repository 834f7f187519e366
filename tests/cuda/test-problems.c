/* Checks the cause that is given for each way in which the CUDA driver gives no device. */
#include "problems.h"
#include "support.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define NOBODY 65534

/* A machine's /dev and /sys in a folder, and the last problem reported on it. */
struct GpucoreSurvey {
  char *root;
  GPtrArray *files; /* In the order that they were made. */
  char *report;
};

/* In place of libgpucore's. */
void gpucore_survey_add_problem(GpucoreSurvey *survey, const char *code, const char *file,
                                const char *cause, const char *fix) {
  g_free(survey->report);
  survey->report = g_strjoin(" | ", code, file ? file : "", cause, fix, NULL);
}

static const char *add_path(GpucoreSurvey *machine, const char *name) {
  char *path = g_build_filename(machine->root, name, NULL);
  g_ptr_array_add(machine->files, path);
  return path;
}

static void add_file(GpucoreSurvey *machine, const char *name, const char *text, int mode) {
  const char *path = add_path(machine, name);
  assert_true(g_file_set_contents(path, text, -1, NULL) && g_chmod(path, mode) == 0);
}

static int set_up(void **state) {
  static const char *const folders[] = {
      "", "dev", "sys", "sys/bus", "sys/bus/pci", "sys/bus/pci/devices", "sys/bus/pci/devices/1"};
  GpucoreSurvey *machine = *state = g_new0(GpucoreSurvey, 1);
  machine->root = g_dir_make_tmp("gpucore-XXXXXX", NULL);
  machine->files = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < G_N_ELEMENTS(folders); i++) {
    const char *path = add_path(machine, folders[i]);
    g_mkdir(path, 0755);
    g_chmod(path, 0755);
  }
  g_unsetenv("CUDA_VISIBLE_DEVICES");
  return 0;
}

static int tear_down(void **state) {
  GpucoreSurvey *machine = *state;
  for (guint i = machine->files->len; i-- > 0;)
    g_remove(machine->files->pdata[i]);
  g_ptr_array_unref(machine->files);
  g_free(machine->root);
  g_free(machine->report);
  g_free(machine);
  return 0;
}

static void add_nvidia_device(GpucoreSurvey *machine, const char *class) {
  add_file(machine, "sys/bus/pci/devices/1/vendor", "0x10de\n", 0644);
  add_file(machine, "sys/bus/pci/devices/1/class", class, 0644);
}

/* Loads the mock driver with one setting, and gives the report or "". */
static const char *examine(GpucoreSurvey *machine, const char *setting, const char *value) {
  g_setenv(setting, value, TRUE);
  g_auto(Driver) driver = driver_load();
  g_unsetenv(setting);
  g_clear_pointer(&machine->report, g_free);
  problems_report_driver(machine, &driver, machine->root);
  return machine->report ? machine->report : "";
}

static void a_bad_library_is_named(void **state) {
  assert_contains(examine(*state, "MOCK_CUDA_INIT", "34"), "stub-libcuda | /");
  assert_contains(examine(*state, "MOCK_CUDA_INIT", "803"), "mismatched-libcuda | /");
  assert_contains(examine(*state, "MOCK_CUDA_INIT", "999"), "CUDA_ERROR_UNKNOWN");
  assert_contains(examine(*state, "MOCK_CUDA_VERSION", "10020"),
                  "libcuda.so.1 is of CUDA 10.2; gpucore needs CUDA 11.0");
}

static void no_driver_is_a_fault_only_beside_a_gpu(void **state) {
  GpucoreSurvey *machine = *state;
  const Driver missing = {.state = DRIVER_MISSING, .load_error = "no such file"};
  add_nvidia_device(machine, "0x040300\n"); /* Sound. */
  problems_report_driver(machine, &missing, machine->root);
  assert_null(machine->report);
  assert_string_equal(examine(machine, "MOCK_CUDA_INIT", "100"), "");

  add_nvidia_device(machine, "0x030200\n");
  problems_report_driver(machine, &missing, machine->root);
  assert_contains(machine->report, "missing-libcuda");
  assert_contains(examine(machine, "MOCK_CUDA_INIT", "100"), "nvidia-smi");
}

static void hidden_devices_are_noticed(void **state) {
  g_setenv("CUDA_VISIBLE_DEVICES", "", TRUE);
  assert_contains(examine(*state, "MOCK_CUDA_INIT", "100"), "hidden-cuda-devices");
}

static void a_forbidden_node_is_named(void **state) {
  GpucoreSurvey *machine = *state;
  add_file(machine, "dev/nvidiactl", "", 0666);
  add_file(machine, "dev/nvidia-modeset", "", 0);
  add_file(machine, "dev/nvidia0", "", 0444);
  g_setenv("MOCK_CUDA_INIT", "100", TRUE);
  g_auto(Driver) driver = driver_load();
  g_unsetenv("MOCK_CUDA_INIT");

  /* Nothing is forbidden to root. */
  uid_t user = geteuid();
  if (user != 0 || seteuid(NOBODY) == 0) {
    gboolean is_reachable = euidaccess(machine->root, X_OK) == 0;
    problems_report_driver(machine, &driver, machine->root);
    assert_int_equal(seteuid(user), 0);
    if (is_reachable) {
      assert_contains(machine->report, "/dev/nvidia0 | This user may not");
      return;
    }
  }
  driver_clear(&driver);
  skip();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(a_bad_library_is_named, set_up, tear_down),
      cmocka_unit_test_setup_teardown(no_driver_is_a_fault_only_beside_a_gpu, set_up, tear_down),
      cmocka_unit_test_setup_teardown(hidden_devices_are_noticed, set_up, tear_down),
      cmocka_unit_test_setup_teardown(a_forbidden_node_is_named, set_up, tear_down),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
