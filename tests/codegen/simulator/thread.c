/* Steps threads through a program. */
#include "simulator.h"

#include <string.h>

static void access_memory(Cluster *cluster, guint thread, const Instruction *instruction) {
  Word *registers = cluster_registers(cluster, thread);
  gint64 base = (gint64)registers[instruction->address];
  gint64 address = (instruction->is_shared ? (gint32)base : base) + instruction->displacement;
  guint8 *memory = cluster_access(cluster, thread, instruction, address);
  gsize bytes = instruction->type.bits / 8;
  for (guint lane = 0; lane < instruction->lanes; lane++, memory += bytes) {
    Word *value = &registers[instruction->operands[lane]];
    if (instruction->opcode == OP_STORE) {
      memcpy(memory, value, bytes);
      continue;
    }
    Word found = 0;
    memcpy(&found, memory, bytes);
    if (instruction->is_atomic) {
      Word operands[4] = {found, registers[instruction->operands[1]],
                          registers[instruction->operands[2]]};
      Word updated = instruction_compute(instruction, operands);
      memcpy(memory, &updated, bytes);
    }
    *value = word_as(found, instruction->type);
  }
}

/* Runs until the thread must wait for others, and returns the instruction after that one. */
static guint thread_run(Cluster *cluster, guint thread, guint next) {
  Word *registers = cluster_registers(cluster, thread);
  for (;;) {
    const Instruction *instruction =
        &g_array_index(cluster->program->instructions, Instruction, next++);
    const guint *operands = instruction->operands;
    if (instruction->opcode == OP_NOTHING ||
        (registers[instruction->guard] != 0) == instruction->guard_is_negated)
      continue;
    if (instruction->opcode >= OP_SHUFFLE_XOR)
      return next;
    if (instruction->opcode == OP_BRANCH)
      next = instruction->target;
    else if (instruction->address)
      access_memory(cluster, thread, instruction);
    else
      registers[operands[0]] = instruction_compute(
          instruction, (Word[]){registers[operands[1]], registers[operands[2]],
                                registers[operands[3]], registers[operands[4]]});
  }
}

static guint shuffle_source(Opcode opcode, int own, int n, int last) {
  if (opcode == OP_SHUFFLE_UP)
    return (guint)(own - n >= last ? own - n : own);
  int source = opcode == OP_SHUFFLE_XOR ? own ^ n : opcode == OP_SHUFFLE_DOWN ? own + n : n;
  return (guint)(source <= last ? source : own);
}

static void shuffle(const Cluster *cluster, guint first_thread, const Instruction *instruction) {
  const guint *operands = instruction->operands;
  Word values[WARP_SIZE];
  for (guint i = 0; i < WARP_SIZE; i++)
    values[i] = cluster_registers(cluster, first_thread + i)[operands[1]];
  for (guint i = 0; i < WARP_SIZE; i++) {
    Word *registers = cluster_registers(cluster, first_thread + i);
    registers[operands[0]] = values[shuffle_source(instruction->opcode, (int)i,
                                                   (int)(registers[operands[2]] % WARP_SIZE),
                                                   (int)(registers[operands[3]] % WARP_SIZE))];
  }
}

guint warp_run(Cluster *cluster, guint first_thread, guint threads, guint next) {
  for (;;) {
    guint after = thread_run(cluster, first_thread, next);
    for (guint thread = first_thread + 1; thread < first_thread + threads; thread++)
      if (thread_run(cluster, thread, next) != after)
        g_error("Thread %u waits at another place than the first of its warp", thread);
    const Instruction *stop =
        &g_array_index(cluster->program->instructions, Instruction, after - 1);
    if (stop->opcode >= OP_BARRIER)
      return after;
    if (threads < WARP_SIZE)
      g_error("A warp of %u threads shuffles", threads);
    shuffle(cluster, first_thread, stop);
    next = after;
  }
}
