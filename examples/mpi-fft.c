/* A 3-D transform that outgrows one machine, on one device for each MPI rank.
 *
 *   mpirun -n 3 mpi-fft 100 90 64 INPUT OUTPUT      (files of raw complex floats, in C order)
 *
 * Each rank reads a slab of axis 0 and transforms axes 1 and 2. One all-to-all exchange turns the
 * slabs into slabs of axis 1, in which each rank transforms axis 0 and writes its part. The lengths
 * need not divide evenly among the ranks. MPI ends the job by itself if one of its calls fails. */
#include "check.h"

#include <gpufft.h>
#include <mpi.h>

typedef struct {
  int start[3], shape[3];
} Box;

static int rank, ranks;

/* The share of `box` along an axis that falls to a rank. */
static Box share(Box box, int axis, int owner) {
  gint64 length = box.shape[axis];
  box.start[axis] = (int)(length * owner / ranks);
  box.shape[axis] = (int)(length * (owner + 1) / ranks) - box.start[axis];
  return box;
}

static guint64 count_bytes(Box box) {
  return (guint64)box.shape[0] * box.shape[1] * box.shape[2] * 2 * sizeof(float);
}

static MPI_Datatype describe(Box part, Box whole) {
  int start[3];
  for (int axis = 0; axis < 3; axis++)
    start[axis] = part.start[axis] - whole.start[axis];
  MPI_Datatype type = MPI_DATATYPE_NULL;
  MPI_Type_create_subarray(3, whole.shape, part.shape, start, MPI_ORDER_C, MPI_C_FLOAT_COMPLEX,
                           &type);
  MPI_Type_commit(&type);
  return type;
}

/* The ranks on one machine take turns at the devices that are like the default one. */
static GpucoreDevice *choose_device(void) {
  GpucoreDevice *best = gpucore_find_device(NULL, GPUCORE_CAPABILITY_NONE, &error);
  CHECK(best);
  const GpucoreDeviceInfo *wanted = gpucore_device_get_info(best);
  g_autoptr(GPtrArray) alike = g_ptr_array_new();
  for (GpucoreDevice *const *device = gpucore_get_devices(NULL); *device; device++) {
    const GpucoreDeviceInfo *info = gpucore_device_get_info(*device);
    if (g_str_equal(info->backend, wanted->backend) && g_str_equal(info->name, wanted->name))
      g_ptr_array_add(alike, *device);
  }
  MPI_Comm machine = MPI_COMM_NULL;
  int place = 0;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_rank(machine, &place);
  MPI_Comm_free(&machine);
  return alike->pdata[place % alike->len];
}

/* Transforms a slab in host memory along some axes. */
static void transform(GpucoreQueue *queue, void *data, Box slab, guint count, const guint *axes) {
  GpucoreContext *context = gpucore_queue_get_context(queue);
  g_autoptr(GpufftDescriptor) descriptor = gpufft_descriptor_new(
      GPUFFT_COMPLEX, GPUFFT_FLOAT, 3, (guint64[]){slab.shape[0], slab.shape[1], slab.shape[2]});
  gpufft_descriptor_set_axes(descriptor, count, axes);
  gpufft_descriptor_set_in_place(descriptor, TRUE);
  g_autoptr(GpufftPlan) plan = NULL;
  g_autoptr(GpucoreBuffer) buffer = NULL;
  CHECK(plan = gpufft_plan_new(context, descriptor, &error));
  CHECK(buffer = gpucore_buffer_new_from_data(context, data, count_bytes(slab), &error));
  CHECK(gpufft_plan_execute(plan, queue, buffer, buffer, &error));
  CHECK(gpucore_queue_read(queue, buffer, 0, data, count_bytes(slab), &error));
}

/* MPI's datatypes do the packing: each pair of ranks exchanges what their slabs have in common. */
static void exchange(const void *from, Box before, void *to, Box after) {
  g_autofree MPI_Datatype *sent = g_new(MPI_Datatype, ranks);
  g_autofree MPI_Datatype *received = g_new(MPI_Datatype, ranks);
  g_autofree int *ones = g_new(int, ranks);
  g_autofree int *zeros = g_new0(int, ranks);
  for (int other = 0; other < ranks; other++) {
    ones[other] = 1;
    sent[other] = describe(share(before, 1, other), before);
    received[other] = describe(share(after, 0, other), after);
  }
  MPI_Alltoallw(from, ones, zeros, sent, to, ones, zeros, received, MPI_COMM_WORLD);
  for (int other = 0; other < ranks; other++) {
    MPI_Type_free(&sent[other]);
    MPI_Type_free(&received[other]);
  }
}

/* Reads or writes this rank's slab of a file. */
static void transfer(const char *path, int mode, void *data, Box slab, Box whole) {
  MPI_File file = MPI_FILE_NULL;
  MPI_Datatype in_file = describe(slab, whole);
  MPI_Datatype in_memory = describe(slab, slab);
  MPI_Offset size = (MPI_Offset)count_bytes(whole);
  MPI_File_open(MPI_COMM_WORLD, path, mode, MPI_INFO_NULL, &file);
  MPI_File_set_view(file, 0, MPI_C_FLOAT_COMPLEX, in_file, "native", MPI_INFO_NULL);
  if (mode == MPI_MODE_RDONLY) {
    MPI_Offset input_size = 0;
    MPI_File_get_size(file, &input_size);
    CHECK(input_size == size);
    MPI_File_read_all(file, data, 1, in_memory, MPI_STATUS_IGNORE);
  } else {
    MPI_File_set_size(file, size);
    MPI_File_write_all(file, data, 1, in_memory, MPI_STATUS_IGNORE);
  }
  MPI_File_close(&file);
  MPI_Type_free(&in_file);
  MPI_Type_free(&in_memory);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
  if (argc != 6)
    fail("usage: mpi-fft N0 N1 N2 INPUT OUTPUT");
  Box whole = {{0}, {0}};
  for (int axis = 0; axis < 3; axis++) {
    guint64 length = 0;
    CHECK(g_ascii_string_to_unsigned(argv[1 + axis], 10, axis < 2 ? ranks : 1, 1 << 19, &length,
                                     &error));
    whole.shape[axis] = (int)length;
  }

  g_autoptr(GpucoreContext) context = NULL;
  g_autoptr(GpucoreQueue) queue = NULL;
  CHECK(context = gpucore_context_new(choose_device(), &error));
  CHECK(queue = gpucore_queue_new(context, &error));
  Box before = share(whole, 0, rank);
  Box after = share(whole, 1, rank);
  g_autofree void *planes = g_malloc(count_bytes(before));
  g_autofree void *pencils = g_malloc(count_bytes(after));

  transfer(argv[4], MPI_MODE_RDONLY, planes, before, whole);
  transform(queue, planes, before, 2, (guint[]){1, 2});
  exchange(planes, before, pencils, after);
  transform(queue, pencils, after, 1, (guint[]){0});
  transfer(argv[5], MPI_MODE_WRONLY | MPI_MODE_CREATE, pencils, after, whole);
  MPI_Finalize();
  return EXIT_SUCCESS;
}
