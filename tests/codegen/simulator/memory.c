/* Checks each access to memory. */
#include "simulator.h"

/* Whether a barrier that both threads take part in has come since the touch. */
static gboolean is_ordered(const Cluster *cluster, Touch touch, guint thread, guint group) {
  if (touch.thread == 0 || touch.thread == thread + 1)
    return TRUE;
  guint toucher = touch.thread == G_MAXUINT ? group : (touch.thread - 1) / cluster->group_size;
  return toucher == thread / cluster->group_size
             ? touch.barriers < cluster->barriers
             : touch.cluster_barriers < cluster->cluster_barriers;
}

static void touch_word(Cluster *cluster, guint thread, guint group, gsize word, gboolean writes) {
  Touch now = {thread + 1, cluster->barriers, cluster->cluster_barriers};
  if (!writes && cluster->writes[word].thread == 0)
    g_error("Thread %u reads shared memory that was never written", thread);
  gboolean follows_reads = is_ordered(cluster, cluster->reads[word], thread, group);
  if (!is_ordered(cluster, cluster->writes[word], thread, group) || (writes && !follows_reads))
    g_error("Thread %u races with another in shared memory", thread);
  if (!follows_reads)
    now.thread = G_MAXUINT;
  (writes ? cluster->writes : cluster->reads)[word] = now;
}

void *cluster_access(Cluster *cluster, guint thread, const Instruction *instruction,
                     gint64 address) {
  guint bytes = instruction->bytes * instruction->lanes;
  if (address % bytes != 0)
    g_error("Thread %u makes a misaligned access", thread);
  if (!instruction->is_shared) {
    if (!mock_cuda_holds(address, bytes))
      g_error("Thread %u reaches outside every buffer", thread);
    return GSIZE_TO_POINTER(address);
  }

  guint group = thread / cluster->group_size;
  if (instruction->is_remote) {
    group = (guint)(address >> SHARED_ADDRESS_BITS) - 1;
    address &= (1 << SHARED_ADDRESS_BITS) - 1;
    if (group >= cluster->groups || cluster->cluster_barriers == 0)
      g_error("Thread %u reaches a group that may not be running", thread);
  }
  if (address < 0 || address + bytes > cluster->shared_bytes)
    g_error("Thread %u reaches outside shared memory", thread);
  gsize start = (gsize)group * cluster->shared_bytes + address;
  for (gsize word = start / 4; word < (start + bytes) / 4; word++)
    touch_word(cluster, thread, group, word, instruction->opcode == OP_STORE);
  return cluster->shared + start;
}
