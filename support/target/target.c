/* Describes a device by its capabilities and the user's settings. */
#include "target.h"
#include "require.h"

enum {
  MIN_LOCAL_BYTES = 1024,
  CPU_WORK_BYTES = 512 << 10, /* Well within a thread's stack, and about a core's own cache. */
  MIN_GROUP_SIZE = 4,
  MAX_GROUP_SIZE = 1024,
  MIN_VECTOR_BYTES = 16,
  MAX_VECTOR_BYTES = 64,
  MIN_VECTOR_REGISTERS = 8,
  MAX_VECTOR_REGISTERS = 32,
  USUAL_CACHE_BYTES = 1 << 20,
  USUAL_REGISTERS = 65536,
  USUAL_WARP_SIZE = 32,
  FIRST_TENSOR_CORES = 70,
  PASCAL_MAJOR = 6,
  BLACKWELL_MAJOR = 10,
};

/* What the settings ask for. A number that they leave out is 0. */
typedef struct {
  gboolean cpu, gpu, portable, specialised;
  gint64 local, cache, group, cluster, vector, registers, wave;
} Wishes;

static gboolean read_family(const char *item, Wishes *wishes) {
  gboolean cpu = g_str_equal(item, "cpu"), portable = g_str_equal(item, "portable");
  if (!cpu && !portable && !g_str_equal(item, "gpu"))
    return FALSE;
  wishes->cpu = cpu;
  wishes->gpu = !cpu;
  wishes->portable = portable;
  return TRUE;
}

static gboolean read_number(const char *item, const char *prefix, gint64 least, gint64 *value) {
  return g_str_has_prefix(item, prefix) &&
         g_ascii_string_to_signed(item + strlen(prefix), 10, least, G_MAXINT64, value, NULL);
}

static gboolean read_item(const char *item, Wishes *wishes) {
  if (g_str_equal(item, "specialised"))
    return wishes->specialised = TRUE;
  return read_family(item, wishes) ||
         read_number(item, "local=", MIN_LOCAL_BYTES, &wishes->local) ||
         read_number(item, "cache=", MIN_LOCAL_BYTES, &wishes->cache) ||
         read_number(item, "group=", MIN_GROUP_SIZE, &wishes->group) ||
         read_number(item, "cluster=", 1, &wishes->cluster) ||
         read_number(item, "vector=", MIN_VECTOR_BYTES, &wishes->vector) ||
         read_number(item, "registers=", MIN_VECTOR_REGISTERS, &wishes->registers) ||
         read_number(item, "wave=", 1, &wishes->wave);
}

static gboolean read_setting(const char *name, Wishes *wishes, GError **error) {
  const char *setting = g_getenv(name);
  g_auto(GStrv) items = g_strsplit(setting ? setting : "", ",", -1);
  for (char **item = items; *item; item++)
    if (!REQUIRE(read_item(*item, wishes), error,
                 "%s has \"%.40s\"; it takes cpu, gpu or portable, specialised, local=BYTES (from "
                 "%d), group=N "
                 "(from %d), cluster=N, cache=BYTES, vector=BYTES (from %d), registers=N (from %d) "
                 "and wave=N, "
                 "separated by commas",
                 name, *item, MIN_LOCAL_BYTES, MIN_GROUP_SIZE, MIN_VECTOR_BYTES,
                 MIN_VECTOR_REGISTERS))
      return FALSE;
  return TRUE;
}

static gint64 lowered(guint64 limit, gint64 wish) {
  return wish > 0 ? MIN((gint64)limit, wish) : (gint64)limit;
}

static gint64 power_of_two_within(gint64 value, gint64 least, gint64 most) {
  return 1 << (g_bit_storage(CLAMP(value, least, most)) - 1);
}

/* Mesa's llvmpipe is a CPU that acts as a GPU: it has no vectors, and cuts long loops short. pocl
 * reports none either where it cannot read the CPU's features, as on POWER or under an emulator. */
static gboolean is_native_cpu(const GpucoreDeviceInfo *device) {
  return device->type == GPUCORE_DEVICE_CPU &&
         (device->vector_bytes >= MIN_VECTOR_BYTES ||
          g_str_equal(device->platform_name, "Portable Computing Language"));
}

static TargetFamily choose_family(const GpucoreDeviceInfo *device, const Wishes *wishes) {
  /* No GPU has the private memory that the CPU family needs. */
  if (wishes->gpu || device->type == GPUCORE_DEVICE_GPU)
    return TARGET_GPU;
  return wishes->cpu || is_native_cpu(device) ? TARGET_CPU : TARGET_GPU;
}

static guint find_tensor_cores(const GpucoreDeviceInfo *device) {
  gboolean reachable =
      (device->capabilities & (GPUCORE_CAPABILITY_PTX | GPUCORE_CAPABILITY_INLINE_PTX)) != 0;
  return reachable && device->compute_capability >= FIRST_TENSOR_CORES ? device->compute_capability
                                                                       : 0;
}

/* From the P100 to the B200, each generation's is the one of minor version 0. */
static gboolean is_data_centre(const GpucoreDeviceInfo *device) {
  guint major = device->compute_capability / 10, minor = device->compute_capability % 10;
  return minor == 0 && major >= PASCAL_MAJOR && major <= BLACKWELL_MAJOR;
}

static gboolean is_simulator(const GpucoreDeviceInfo *device) {
  return strstr(device->name, "Oclgrind") != NULL;
}

static const char *choose_prelude_options(const GpucoreDeviceInfo *device, TargetFamily family) {
  if (is_simulator(device))
    return "-DSIMULATED";
  return family == TARGET_GPU && is_native_cpu(device) ? "-DROLLED" : "";
}

/* Mesa's rusticl counts a kernel's local arrays twice. */
static guint64 usable_local_bytes(const GpucoreDeviceInfo *device) {
  return device->local_memory / (g_str_equal(device->platform_name, "rusticl") ? 2 : 1);
}

/* No driver reports this. A CPU device is the host, whose instruction set says. */
static gint64 count_vector_registers(gint64 vector_bytes G_GNUC_UNUSED) {
#if defined __x86_64__
  return vector_bytes == 64 ? 32 : 16;
#elif defined __i386__
  return 8;
#elif defined __arm__
  return 16;
#else
  return 32;
#endif
}

static Target describe(const GpucoreDeviceInfo *device, const Wishes *wishes) {
  TargetFamily family = choose_family(device, wishes);
  guint64 local_bytes = usable_local_bytes(device);
  guint64 group_size = MIN(device->max_work_group_size, device->max_work_item_sizes[0]);
  gint64 vector_bytes = power_of_two_within(wishes->vector ? wishes->vector : device->vector_bytes,
                                            MIN_VECTOR_BYTES, MAX_VECTOR_BYTES);
  gint64 registers = wishes->registers ? wishes->registers : count_vector_registers(vector_bytes);
  return (Target){
      .device = device,
      .family = family,
      .is_native_cpu = is_native_cpu(device),
      .is_simulator = is_simulator(device),
      .is_llvmpipe = g_str_has_prefix(device->name, "llvmpipe"),
      .fuses_wrongly =
          device->type == GPUCORE_DEVICE_CPU && g_str_has_prefix(device->platform_name, "Intel"),
      .is_data_centre = is_data_centre(device),
      .prelude_options = choose_prelude_options(device, family),
      .takes_ptx = (device->capabilities & GPUCORE_CAPABILITY_PTX) != 0,
      .has_fp64 = (device->capabilities & GPUCORE_CAPABILITY_FP64) != 0,
      .tensor_cores = wishes->portable ? 0 : find_tensor_cores(device),
      .has_wide_atomics = (device->capabilities & GPUCORE_CAPABILITY_PTX) ||
                          strstr(device->extensions, "cl_khr_int64_extended_atomics"),
      .specialises_always = wishes->specialised,
      .units = MAX(device->compute_units, 1),
      .cache_bytes =
          lowered(device->cache_size ? device->cache_size : USUAL_CACHE_BYTES, wishes->cache),
      .local_bytes = lowered(family == TARGET_CPU ? CPU_WORK_BYTES : local_bytes, wishes->local),
      .max_group_size = lowered(MIN(group_size, MAX_GROUP_SIZE), wishes->group),
      .unit_local_bytes = (gint64)MAX(device->local_memory_per_unit, local_bytes),
      .unit_registers = device->registers_per_unit ? device->registers_per_unit : USUAL_REGISTERS,
      .warp_size = wishes->wave ? MIN(wishes->wave, MAX_GROUP_SIZE)
                                : MAX(device->warp_size, USUAL_WARP_SIZE),
      .max_cluster_size = lowered(MAX(device->max_cluster_size, 1), wishes->cluster),
      .vector_bytes = vector_bytes,
      .vector_registers =
          power_of_two_within(registers, MIN_VECTOR_REGISTERS, MAX_VECTOR_REGISTERS),
  };
}

gboolean target_describe(const GpucoreDeviceInfo *device, const char *const *settings,
                         Target *target, GError **error) {
  Wishes wishes = {0};
  if (!read_setting("GPUCORE_TARGET", &wishes, error))
    return FALSE;
  for (const char *const *name = settings; name && *name; name++)
    if (!read_setting(*name, &wishes, error))
      return FALSE;
  *target = describe(device, &wishes);
  return TRUE;
}

typedef struct Known {
  Target target;
  const char *const *settings;
  struct Known *next;
} Known;

/* The list only grows, at its head, so readers need no lock. Two threads may both add a device. */
const Target *target_get(const GpucoreDeviceInfo *device, const char *const *settings,
                         GError **error) {
  static Known *list;
  for (const Known *known = g_atomic_pointer_get(&list); known; known = known->next)
    if (known->target.device == device && known->settings == settings)
      return &known->target;

  Known described = {.settings = settings};
  if (!target_describe(device, settings, &described.target, error))
    return NULL;
  Known *added = g_memdup2(&described, sizeof described);
  do
    added->next = g_atomic_pointer_get(&list);
  while (!g_atomic_pointer_compare_and_exchange(&list, added->next, added));
  return &added->target;
}
