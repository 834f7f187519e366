/* Runs the mock driver's launches, a cluster at a time. Linking this in is all it takes. */
#include "simulator.h"

#include <string.h>

static void run_cluster(const Program *program, Cluster *cluster, Word *registers,
                        guint first_group) {
  guint threads = cluster->groups * cluster->group_size;
  gsize count = program->registers->len;
  for (guint thread = 0; thread < threads; thread++) {
    Word *own = memcpy(registers + thread * count, program->registers->data, count * sizeof(Word));
    own[REGISTER_THREAD].integer = thread % cluster->group_size;
    own[REGISTER_GROUP].integer = first_group + thread / cluster->group_size;
  }
  for (guint next = 0;;) {
    guint after = thread_run(program, cluster, 0, registers, next);
    for (guint thread = 1; thread < threads; thread++)
      if (thread_run(program, cluster, thread, registers + thread * count, next) != after)
        g_error("Thread %u stops at another barrier than thread 0", thread);
    Opcode stop = g_array_index(program->instructions, Instruction, after - 1).opcode;
    if (stop == OP_RETURN)
      return;
    cluster->barriers++;
    cluster->cluster_barriers += stop == OP_CLUSTER_WAIT;
    next = after;
  }
}

static void run_launch(const MockCudaLaunch *launch, gpointer data G_GNUC_UNUSED) {
  g_auto(Program) program = program_parse(launch->ptx, launch->parameters);
  guint groups = MAX(launch->cluster_size, 1);
  guint group_size = launch->config->blockDimX;
  gsize bytes = (gsize)groups * launch->config->sharedMemBytes;
  g_autofree Word *registers = g_new(Word, (gsize)groups * group_size * program.registers->len);
  g_autofree guint8 *shared = g_malloc(bytes);
  for (guint first = 0; first < launch->config->gridDimX; first += groups) {
    g_autofree Touch *writes = g_new0(Touch, bytes / 4);
    g_autofree Touch *reads = g_new0(Touch, bytes / 4);
    Cluster cluster = {groups, group_size, launch->config->sharedMemBytes, shared, writes, reads,
                       0,      0};
    run_cluster(&program, &cluster, registers, first);
  }
}

__attribute__((constructor)) static void take_over_launches(void) {
  mock_cuda_on_launch(run_launch, NULL);
}
