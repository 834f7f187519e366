/* The mock driver, made to run generated PTX on the host, so that a machine with no GPU checks the
 * PTX printer and the kernels that only a GPU would run. Put its folder in LD_LIBRARY_PATH.
 *
 * It knows only the instructions that the printer uses, and ends the process at any other. So it
 * does at a data race in shared memory, a read of a slot that was never written, an access that is
 * misaligned or outside its buffer, an index that overflows, and threads that fail to meet at a
 * barrier or a shuffle. */
#pragma once

#include "mock-cuda.h"

typedef enum {
  OP_MOV,
  OP_SELECT,
  OP_CONVERT,
  OP_ADD,
  OP_SUB,
  OP_MUL,
  OP_MUL_HIGH,
  OP_MAD,
  OP_MAD_WIDE,
  OP_DIV,
  OP_REM,
  OP_NEG,
  OP_ABS,
  OP_MIN,
  OP_MAX,
  OP_SQRT,
  OP_SIN,
  OP_COS,
  OP_FLOOR,
  OP_CEIL,
  OP_TRUNC,
  OP_RINT,
  OP_SHL,
  OP_SHR,
  OP_AND,
  OP_OR,
  OP_XOR,
  OP_NOT,
  OP_COUNT_ONES,
  OP_EXTRACT,
  OP_INSERT,
  OP_SWAP,
  OP_MAP,
  OP_LESS,
  OP_LESS_EQUAL,
  OP_EQUAL,
  OP_NOT_EQUAL,
  OP_LOAD,
  OP_STORE,
  OP_BRANCH,
  OP_NOTHING,
  OP_SHUFFLE_XOR, /* From here on, a thread waits for others. */
  OP_SHUFFLE_UP,
  OP_SHUFFLE_DOWN,
  OP_SHUFFLE_INDEX,
  OP_BARRIER,
  OP_CLUSTER_WAIT,
  OP_RETURN,
} Opcode;

/* A register. An instruction reads as many of its low bits as its type has. */
typedef guint64 Word;

typedef struct {
  char kind; /* The letter of b32, s32, u32, f32 or pred. */
  guint bits;
} Type;

/* Every operand is a register: constants and parameters have registers that start with them. */
enum {
  REGISTER_TRUE,
  REGISTER_THREAD,
  REGISTER_GROUP,
  REGISTER_GROUP_COUNT
};

typedef struct {
  Opcode opcode;
  Type type, source; /* They differ only in a conversion. */
  gboolean is_shared, is_remote, is_atomic;
  guint lanes;
  guint guard;
  gboolean guard_is_negated;
  guint operands[5]; /* In the order written, but for the address. */
  guint address;
  gint64 displacement;
  GQuark label;
  guint target;
} Instruction;

typedef struct {
  GArray *instructions;
  GArray *registers; /* Their first values. */
  guint slot_bytes;  /* Of the smallest access to shared memory. */
} Program;

Program program_parse(const char *ptx, void **parameters);
void program_clear(Program *program);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Program, program_clear)

/* A word's low bits, extended as the type's sign asks. */
static inline Word word_as(Word word, Type type) {
  guint spare = 64 - type.bits;
  return type.kind == 's' ? (Word)((gint64)(word << spare) >> spare) : word << spare >> spare;
}

/* The result of an instruction, from the operands after its destination. */
Word instruction_compute(const Instruction *instruction, const Word operands[4]);

/* Who touched a slot of shared memory, and between which barriers. */
typedef struct {
  guint thread; /* In the cluster, from 1; 0 for nobody, and G_MAXUINT for several. */
  guint barriers, cluster_barriers;
} Touch;

typedef struct {
  const Program *program;
  guint groups, group_size;
  guint shared_bytes; /* Of each group. */
  Word *registers;    /* Of each thread in turn. */
  guint8 *shared;
  Touch *writes, *reads;
  guint barriers, cluster_barriers;
} Cluster;

static inline Word *cluster_registers(const Cluster *cluster, guint thread) {
  return cluster->registers + (gsize)thread * cluster->program->registers->len;
}

/* The host's address for an access by a thread of the cluster, once it has been checked. */
void *cluster_access(Cluster *cluster, guint thread, const Instruction *instruction,
                     gint64 address);

/* Runs up to a warp of threads from instruction `next` through their next barrier. Returns the
 * instruction that follows. */
guint warp_run(Cluster *cluster, guint first_thread, guint threads, guint next);

enum {
  WARP_SIZE = 32,
  /* A shared address names its group above these bits, from 1, or else is the thread's own. */
  SHARED_ADDRESS_BITS = 24
};
