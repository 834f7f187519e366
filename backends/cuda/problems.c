/* Finds the cause and the fix for a CUDA driver that gives no device. */
#include "problems.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static gboolean file_starts_with(const char *folder, const char *name, const char *prefix) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autofree char *text = NULL;
  return g_file_get_contents(path, &text, NULL, NULL) && g_str_has_prefix(text, prefix);
}

static gboolean has_nvidia_gpu(const char *root) {
  g_autofree char *bus = g_build_filename(root, "sys/bus/pci/devices", NULL);
  g_autoptr(GDir) devices = g_dir_open(bus, 0, NULL);
  for (const char *name; devices && (name = g_dir_read_name(devices));) {
    g_autofree char *device = g_build_filename(bus, name, NULL);
    /* NVIDIA's vendor number, and the class of display controllers. */
    if (file_starts_with(device, "vendor", "0x10de") && file_starts_with(device, "class", "0x03"))
      return TRUE;
  }
  return FALSE;
}

/* nvidiactl, nvidia-uvm, and nvidiaN for each GPU. */
static gboolean is_compute_node(const char *name) {
  if (!g_str_has_prefix(name, "nvidia"))
    return FALSE;
  const char *rest = name + strlen("nvidia");
  return g_str_equal(rest, "ctl") || g_str_equal(rest, "-uvm") || g_ascii_isdigit(*rest);
}

static char *find_forbidden_node(const char *root) {
  g_autofree char *folder = g_build_filename(root, "dev", NULL);
  g_autoptr(GDir) nodes = g_dir_open(folder, 0, NULL);
  for (const char *name; nodes && (name = g_dir_read_name(nodes));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (is_compute_node(name) && euidaccess(path, R_OK | W_OK) != 0 && errno != ENOENT)
      return g_steal_pointer(&path);
  }
  return NULL;
}

static void report_with_install(GpucoreSurvey *survey, const char *code, const char *file,
                                const char *cause, const char *goal, GpucorePackage package) {
  g_autofree char *hint = gpucore_backend_install_hint(package);
  g_autofree char *fix = g_strdup_printf("%s: %s.", goal, hint);
  gpucore_survey_add_problem(survey, code, file, cause, fix);
}

static void report_missing(GpucoreSurvey *survey, const Driver *driver) {
  g_autofree char *cause = g_strdup_printf(
      "This machine has an NVIDIA GPU, but its CUDA driver does not load: %s.", driver->load_error);
  report_with_install(survey, "missing-libcuda", NULL, cause,
                      "Install the driver (or start the container with access to the GPU)",
                      GPUCORE_PACKAGE_CUDA_DRIVER);
}

static void report_stub(GpucoreSurvey *survey, const Driver *driver) {
  report_with_install(survey, "stub-libcuda", driver->file,
                      "libcuda.so.1 is the CUDA toolkit's stub, which serves only for linking.",
                      "Take its folder out of LD_LIBRARY_PATH and /etc/ld.so.conf.d. If NVIDIA's "
                      "driver is not installed, install it",
                      GPUCORE_PACKAGE_CUDA_DRIVER);
}

static void report_outdated(GpucoreSurvey *survey, const Driver *driver) {
  g_autofree char *fault =
      driver->version > 0 && driver->version < DRIVER_OLDEST_VERSION
          ? g_strdup_printf("is of CUDA %d.%d", driver->version / 1000, driver->version % 1000 / 10)
          : g_strdup("lacks functions");
  g_autofree char *cause = g_strdup_printf("libcuda.so.1 %s; gpucore needs CUDA %d.0 or newer.",
                                           fault, DRIVER_OLDEST_VERSION / 1000);
  report_with_install(survey, "outdated-libcuda", driver->file, cause, "Update NVIDIA's driver",
                      GPUCORE_PACKAGE_CUDA_DRIVER);
}

static void report_failure(GpucoreSurvey *survey, const Driver *driver, const char *root) {
  CUresult result = driver->init_result;
  g_autofree char *node = find_forbidden_node(root);
  const char *visible = g_getenv("CUDA_VISIBLE_DEVICES");
  g_autofree char *reason = driver_describe(result == CUDA_SUCCESS ? CUDA_ERROR_NO_DEVICE : result);
  g_autofree char *cause = g_strdup_printf("The CUDA driver gives no device: %s.", reason);
  gboolean found_none = result == CUDA_SUCCESS || result == CUDA_ERROR_NO_DEVICE;

  if (result == CUDA_ERROR_SYSTEM_DRIVER_MISMATCH ||
      result == CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE)
    gpucore_survey_add_problem(survey, "mismatched-libcuda", driver->file, cause,
                               "libcuda.so.1 and NVIDIA's kernel module are of different versions. "
                               "Reboot if the driver was just updated; otherwise remove the copy "
                               "of libcuda.so.1 that did not come with the driver.");
  else if (node)
    gpucore_survey_add_problem(survey, "device-permissions", node,
                               "This user may not read and write the GPU's device node.",
                               "Join the group that owns it, which is usually video (run `sudo "
                               "usermod -aG video $USER`), and log in again.");
  else if (visible && (found_none || result == CUDA_ERROR_INVALID_DEVICE))
    gpucore_survey_add_problem(survey, "hidden-cuda-devices", NULL,
                               "CUDA_VISIBLE_DEVICES is set, and names no GPU of this machine.",
                               "Unset it, unless the GPUs are hidden on purpose.");
  else if (!found_none || has_nvidia_gpu(root))
    gpucore_survey_add_problem(survey, "failing-libcuda", driver->file, cause,
                               "Check that `nvidia-smi` lists the GPU and that the nvidia and "
                               "nvidia_uvm kernel modules are loaded, or reboot.");
}

void problems_report_driver(GpucoreSurvey *survey, const Driver *driver, const char *root) {
  switch (driver->state) {
  case DRIVER_MISSING:
    if (has_nvidia_gpu(root))
      report_missing(survey, driver);
    break;
  case DRIVER_STUB:
    report_stub(survey, driver);
    break;
  case DRIVER_OUTDATED:
    report_outdated(survey, driver);
    break;
  case DRIVER_READY:
  case DRIVER_FAILED:
    report_failure(survey, driver, root);
    break;
  }
}

void problems_report_nvrtc(GpucoreSurvey *survey, const char *reason) {
  g_autofree char *cause = g_strdup_printf(
      "CUDA cannot build your own kernels, because %s. Built-in kernels do not need NVRTC.",
      reason);
  report_with_install(survey, "missing-nvrtc", NULL, cause,
                      "Use the same GPU's OpenCL device, name a libnvrtc in GPUCORE_NVRTC, or "
                      "install NVRTC",
                      GPUCORE_PACKAGE_NVRTC);
}
