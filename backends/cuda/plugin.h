/* The entries of the plugin's table, by the file that holds them, and the state that they share. */
#pragma once

#include "compiler.h"
#include "driver.h"
#include "signature.h"

/* The `state` of a context. */
typedef struct {
  CUdevice handle;
  guint compute_capability;
  guint max_grid_size[3];
  guint max_shared_memory; /* Bytes for one block, static and dynamic together. */
  CompilerChoice nvrtc;
} CudaDevice;

/* The `state` of a program. */
typedef struct {
  CUmodule module;
  struct Library *library; /* That owns the module, or NULL. */
  GPtrArray *signatures;   /* Those of a cached program lack their parameters. */
  GBytes *image;           /* What NVRTC made, or NULL for a program given as PTX. */
} CudaProgram;

/* The largest cluster that needs no opting in. */
#define PORTABLE_CLUSTER_SIZE 8

/* A block can have this much shared memory without opting in. */
#define DEFAULT_SHARED_MEMORY (48 * 1024)

/* device.c */
void cuda_start(GpucoreSurvey *survey);
void cuda_diagnose(GpucoreSurvey *survey);
gpointer cuda_identify(gpointer native_context, gpointer native_device, GError **error);
gboolean cuda_context_open(GpucoreBackendContext *context, gpointer device, GError **error);
void cuda_context_close(GpucoreBackendContext *context);

/* clusters.c */
void cuda_refine_info(GpucoreBackendContext *context, GpucoreDeviceInfo *info);

/* memory.c */
gboolean cuda_buffer_open(GpucoreBackendContext *context, GpucoreBackendBuffer *buffer,
                          GError **error);
void cuda_buffer_close(GpucoreBackendContext *context, GpucoreBackendBuffer *buffer);
gboolean cuda_write(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                    GpucoreBackendBuffer *buffer, guint64 offset, const void *data, guint64 size,
                    GError **error);
gboolean cuda_read(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                   GpucoreBackendBuffer *buffer, guint64 offset, void *data, guint64 size,
                   GError **error);
gboolean cuda_copy(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                   GpucoreBackendBuffer *target, guint64 target_offset,
                   GpucoreBackendBuffer *source, guint64 source_offset, guint64 size,
                   GError **error);
gboolean cuda_copy_from_peer(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                             GpucoreBackendBuffer *target, guint64 target_offset,
                             GpucoreBackendContext *source_context, GpucoreBackendBuffer *source,
                             guint64 source_offset, guint64 size, GError **error);
gboolean cuda_fill(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                   GpucoreBackendBuffer *buffer, guint64 offset, guint64 size, const void *pattern,
                   gsize pattern_size, GError **error);

/* tensor-map.c */
gboolean cuda_describe_tiles(GpucoreBackendContext *context, GpucoreBackendBuffer *buffer,
                             const GpucoreTiling *tiling, GpucoreTensorMap *map, GError **error);

/* queue.c */
gboolean cuda_queue_open(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                         GError **error);
void cuda_queue_close(GpucoreBackendContext *context, GpucoreBackendQueue *queue);
gboolean cuda_finish(GpucoreBackendContext *context, GpucoreBackendQueue *queue, GError **error);
gboolean cuda_queue_poll(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                         gboolean *complete, GError **error);
gboolean cuda_event_open(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                         GpucoreBackendEvent *event, GError **error);
void cuda_event_close(GpucoreBackendContext *context, GpucoreBackendEvent *event);
gboolean cuda_event_poll(GpucoreBackendContext *context, GpucoreBackendEvent *event, gboolean wait,
                         gboolean *complete, GError **error);
gboolean cuda_event_elapsed(GpucoreBackendContext *context, GpucoreBackendEvent *start,
                            GpucoreBackendEvent *end, double *seconds, GError **error);
gboolean cuda_wait_for(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                       GpucoreBackendEvent *event, GError **error);

/* program.c */
gboolean cuda_program_build(GpucoreBackendContext *context, GpucoreBackendProgram *program,
                            GError **error);
void cuda_program_close(GpucoreBackendContext *context, GpucoreBackendProgram *program);
GBytes *cuda_program_save(GpucoreBackendContext *context, GpucoreBackendProgram *program);
gboolean cuda_program_load(GpucoreBackendContext *context, GpucoreBackendProgram *program,
                           GBytes *binary, GError **error);
char *cuda_describe_compiler(GpucoreBackendContext *context, GpucoreLanguage language);

/* kernel.c */
gboolean cuda_kernel_open(GpucoreBackendContext *context, GpucoreBackendProgram *program,
                          GpucoreBackendKernel *kernel, GError **error);
void cuda_kernel_close(GpucoreBackendContext *context, GpucoreBackendKernel *kernel);
gboolean cuda_launch(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                     GpucoreBackendKernel *kernel, const GpucoreRange *range,
                     const GpucoreBackendArg *args, GError **error);
