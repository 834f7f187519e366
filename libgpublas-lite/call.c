/* Starts a call, and launches its kernels. */
#include "call.h"

enum {
  GROUP_SIZE = 256,     /* The kernels' default GROUP, which their PTX has. */
  LOCAL_PER_ITEM = 100, /* The most bytes of local memory that a kernel needs for each of them. */
};

static const struct {
  VariantType variant;
  const char *name;
  gsize size;
  GpublasType real;
} types[] = {
    [GPUBLAS_FLOAT] = {VARIANT_F32, "float", 4, GPUBLAS_FLOAT},
    [GPUBLAS_DOUBLE] = {VARIANT_F64, "double", 8, GPUBLAS_DOUBLE},
    [GPUBLAS_COMPLEX_FLOAT] = {VARIANT_C32, "complex float", 8, GPUBLAS_FLOAT},
    [GPUBLAS_COMPLEX_DOUBLE] = {VARIANT_C64, "complex double", 16, GPUBLAS_DOUBLE},
    [GPUBLAS_INT32] = {VARIANT_I32, "int32", 4, GPUBLAS_INT32},
    [GPUBLAS_FLOAT16] = {VARIANT_F16, "float16", 2, GPUBLAS_FLOAT},
    [GPUBLAS_BFLOAT16] = {VARIANT_BF16, "bfloat16", 2, GPUBLAS_FLOAT},
};

gsize gpublas_type_size(GpublasType type) {
  return (gsize)type < G_N_ELEMENTS(types) ? types[type].size : 0;
}

VariantType type_variant(GpublasType type) {
  return types[type].variant;
}

GpublasType type_real(GpublasType type) {
  return types[type].real;
}

gboolean call_require_floating(const Call *call) {
  return REQUIRE(call->type != GPUBLAS_INT32, call->error,
                 "this is not defined for int32; convert to float or double first");
}

static gboolean set_type(Call *call, GpublasType type) {
  if (!REQUIRE(gpublas_type_size(type) > 0, call->error, "%d is not a GpublasType", (int)type))
    return FALSE;
  const GpucoreDeviceInfo *device = call->target->device;
  if (type_real(type) == GPUBLAS_DOUBLE && !call->target->has_fp64)
    return FAIL(call->error, UNSUPPORTED,
                "%s (%s) has no double precision, which %s needs; use float or another device",
                device->id, device->name, types[type].name);
  call->type = type;
  call->size = (gint64)types[type].size;
  return TRUE;
}

static gint64 choose_group(const Target *target) {
  if (target->family == TARGET_CPU)
    return 1;
  if (target->takes_ptx)
    return GROUP_SIZE;
  gint64 limit = MIN(target->max_group_size, target->local_bytes / LOCAL_PER_ITEM);
  return power_of_two(limit / 2 + 1, GROUP_SIZE);
}

gboolean call_begin_with_halves(Call *call, const char *routine, GpucoreQueue *queue,
                                GpublasType type, GError **error) {
  static const char *const settings[] = {"GPUBLAS_FAMILY", NULL};
  *call = (Call){.routine = routine, .error = error, .queue = queue};
  if (!REQUIRE(queue, error, "'queue' is NULL"))
    return FALSE;
  call->context = gpucore_queue_get_context(queue);
  call->target = target_get(gpucore_device_get_info(gpucore_context_get_device(call->context)),
                            settings, error);
  if (!call->target)
    return FALSE;
  call->group = choose_group(call->target);
  return set_type(call, type);
}

gboolean call_begin(Call *call, const char *routine, GpucoreQueue *queue, GpublasType type,
                    GError **error) {
  return call_begin_with_halves(call, routine, queue, type, error) &&
         REQUIRE(!type_is_half(type), error, "only gemm takes %s; convert to float first",
                 types[type].name);
}

void call_end(Call *call) {
  g_prefix_error(call->error, "%s: ", call->routine);
}

gboolean call_with_type(const Call *call, GpublasType type, Call *other) {
  *other = *call;
  return set_type(other, type);
}

const EmbeddedVariant *call_variant(const Call *call, const EmbeddedFile *file) {
  return embedded_find(file, &(BlasSettings){.type = type_variant(call->type)});
}

/* A device that compiles the source is told about itself. */
static GpucoreKernel *load_kernel(const Call *call, const Launch *launch) {
  const Target *target = call->target;
  if (target->takes_ptx)
    return embedded_load(call->context, launch->variant, launch->kernel, NULL, call->error);
  char options[96];
  g_snprintf(options, sizeof options,
             "-DGROUP=" I64 " -DVECTOR_BYTES=" I64 " -DVECTOR_REGISTERS=" I64 "%s %s", call->group,
             target->vector_bytes, target->vector_registers,
             target->family == TARGET_CPU ? " -DCPU" : "", target->prelude_options);
  return embedded_load(call->context, launch->variant, launch->kernel, options, call->error);
}

gboolean call_launch(const Call *call, Launch launch, const GpucoreArg *args, guint arg_count) {
  g_autoptr(GpucoreKernel) kernel = load_kernel(call, &launch);
  gint64 group_size = launch.group_size ? launch.group_size : call->group;
  GpucoreRange range = gpucore_range(launch.groups * group_size, group_size);
  range.cluster_size = launch.cluster_size;
  range.shared_memory = call->target->takes_ptx ? launch.variant->dynamic_local : 0;
  return kernel && gpucore_queue_launch(call->queue, kernel, &range, args, arg_count, call->error);
}

GpucoreBuffer *call_new_scratch(const Call *call, gint64 size) {
  GpucoreBuffer *scratch = gpucore_buffer_new(call->context, size, call->error);
  if (!scratch)
    g_prefix_error(call->error, "no scratch memory. ");
  return scratch;
}
