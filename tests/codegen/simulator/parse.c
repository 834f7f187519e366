/* Reads the PTX of one generated kernel. */
#include "simulator.h"

#include <string.h>

/* The first prefix that matches counts. */
static const struct {
  const char *prefix;
  Opcode opcode;
} opcodes[] = {
    {"mov.", OP_MOV},
    {"ld.param.", OP_MOV},
    {"cvta.", OP_MOV},
    {"selp.", OP_SELECT},
    {"add.", OP_ADD},
    {"sub.", OP_SUB},
    {"mul.hi.", OP_MUL_HIGH},
    {"mul.", OP_MUL},
    {"mad.wide.", OP_MAD_WIDE},
    {"mad.lo.", OP_MAD},
    {"fma.rn.", OP_MAD},
    {"div.", OP_DIV},
    {"rem.", OP_REM},
    {"neg.", OP_NEG},
    {"abs.", OP_ABS},
    {"min.", OP_MIN},
    {"max.", OP_MAX},
    {"sqrt.rn.", OP_SQRT},
    {"sin.", OP_SIN},
    {"cos.", OP_COS},
    {"cvt.rmi.f", OP_FLOOR},
    {"cvt.rpi.f", OP_CEIL},
    {"cvt.rzi.f", OP_TRUNC},
    {"cvt.rni.f", OP_RINT},
    {"cvt.", OP_CONVERT},
    {"shl.", OP_SHL},
    {"shr.", OP_SHR},
    {"and.", OP_AND},
    {"or.", OP_OR},
    {"xor.", OP_XOR},
    {"not.", OP_NOT},
    {"popc.", OP_COUNT_ONES},
    {"bfe.", OP_EXTRACT},
    {"bfi.", OP_INSERT},
    {"cas.", OP_SWAP},
    {"mapa.", OP_MAP},
    {"setp.lt.", OP_LESS},
    {"setp.le.", OP_LESS_EQUAL},
    {"setp.eq.", OP_EQUAL},
    {"setp.ne.s", OP_NOT_EQUAL},
    {"setp.ne.u", OP_NOT_EQUAL},
    {"setp.neu.f", OP_NOT_EQUAL},
    {"ld.", OP_LOAD},
    {"st.", OP_STORE},
    {"bra", OP_BRANCH},
    {"prefetch.", OP_NOTHING},
    {"membar.gl", OP_NOTHING},
    {"shfl.sync.bfly.", OP_SHUFFLE_XOR},
    {"shfl.sync.up.", OP_SHUFFLE_UP},
    {"shfl.sync.down.", OP_SHUFFLE_DOWN},
    {"shfl.sync.idx.", OP_SHUFFLE_INDEX},
    {"bar.sync", OP_BARRIER},
    {"barrier.cluster.arrive", OP_NOTHING},
    {"barrier.cluster.wait", OP_CLUSTER_WAIT},
    {"ret", OP_RETURN},
};

typedef struct {
  Program program;
  GHashTable *names;  /* To registers, plus 1. */
  GHashTable *labels; /* From quarks to instructions. */
} Parser;

static guint add_register(Parser *parser, const char *name, Word value) {
  g_array_append_val(parser->program.registers, value);
  g_hash_table_insert(parser->names, g_strdup(name),
                      GUINT_TO_POINTER(parser->program.registers->len));
  return parser->program.registers->len - 1;
}

static Word first_value(const char *name) {
  if (g_str_has_prefix(name, "0f") || g_str_has_prefix(name, "0d"))
    return g_ascii_strtoull(name + 2, NULL, 16);
  /* A register that is read before it is written gives a NaN, or an address that is nowhere. */
  return name[0] == '%' ? G_MAXUINT64 : g_ascii_strtoull(name, NULL, 0);
}

static guint find_register(Parser *parser, const char *name) {
  guint known = GPOINTER_TO_UINT(g_hash_table_lookup(parser->names, name));
  return known ? known - 1 : add_register(parser, name, first_value(name));
}

/* From a suffix such as ".s32". */
static Type parse_type(const char *suffix) {
  if (!suffix || g_str_equal(suffix, ".pred"))
    return (Type){'p', 1};
  return (Type){suffix[1], (guint)g_ascii_strtoull(suffix + 2, NULL, 10)};
}

static Instruction parse_opcode(const char *word) {
  gboolean is_atomic = g_str_has_prefix(word, "atom.");
  const char *operation = is_atomic ? strchr(word + strlen("atom."), '.') + 1 : word;
  guint i = 0;
  while (i < G_N_ELEMENTS(opcodes) && !g_str_has_prefix(operation, opcodes[i].prefix))
    i++;
  if (i == G_N_ELEMENTS(opcodes))
    g_error("The simulator does not know %s", word);
  const char *last = strrchr(word, '.');
  const char *vector = strstr(word, ".v");
  return (Instruction){
      .opcode = opcodes[i].opcode,
      .type = parse_type(opcodes[i].opcode == OP_CONVERT ? g_strrstr_len(word, last - word, ".")
                                                         : last),
      .source = parse_type(last),
      .is_shared = strstr(word, ".shared") != NULL,
      .is_remote = strstr(word, "::cluster") != NULL,
      .is_atomic = is_atomic,
      .lanes = vector ? (guint)g_ascii_digit_value(vector[2]) : 1,
  };
}

static void parse_operands(Parser *parser, Instruction *instruction, char **words) {
  if (instruction->opcode == OP_BRANCH) {
    instruction->label = g_quark_from_string(words[0]);
    return;
  }
  guint count = 0;
  for (char **word = words; *word; word++) {
    if (**word != '[') {
      instruction->operands[count++] = find_register(parser, *word);
      continue;
    }
    char *plus = strchr(*word, '+');
    instruction->displacement = plus ? g_ascii_strtoll(plus + 1, NULL, 10) : 0;
    (*word)[strcspn(*word, "+]")] = '\0';
    *(instruction->opcode == OP_MOV ? &instruction->operands[1] : &instruction->address) =
        find_register(parser, *word + 1);
    if (instruction->is_shared)
      parser->program.slot_bytes =
          MIN(parser->program.slot_bytes, instruction->type.bits / 8 * instruction->lanes);
  }
}

static void parse_line(Parser *parser, char *line, void ***parameters) {
  char *words[10] = {NULL};
  char *rest = NULL;
  for (guint i = 0; i + 1 < G_N_ELEMENTS(words); i++)
    words[i] = strtok_r(i == 0 ? line : NULL, " ,;{}", &rest);
  if (words[0] && g_str_equal(words[0], ".param")) {
    Word value = 0;
    memcpy(&value, *(*parameters)++, parse_type(words[1]).bits / 8);
    add_register(parser, words[2], value);
  }
  if (!words[0] || words[0][0] == '.' || words[0][0] == ')')
    return;
  if (g_str_has_suffix(words[0], ":")) {
    words[0][strlen(words[0]) - 1] = '\0';
    g_hash_table_insert(parser->labels, GUINT_TO_POINTER(g_quark_from_string(words[0])),
                        GUINT_TO_POINTER(parser->program.instructions->len));
    return;
  }
  gboolean is_guarded = words[0][0] == '@';
  Instruction instruction = parse_opcode(words[is_guarded]);
  if (is_guarded) {
    instruction.guard_is_negated = words[0][1] == '!';
    instruction.guard = find_register(parser, words[0] + 1 + instruction.guard_is_negated);
  }
  parse_operands(parser, &instruction, words + is_guarded + 1);
  g_array_append_val(parser->program.instructions, instruction);
}

Program program_parse(const char *ptx, void **parameters) {
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) labels = g_hash_table_new(NULL, NULL);
  Parser parser = {
      {g_array_new(FALSE, FALSE, sizeof(Instruction)), g_array_new(FALSE, FALSE, sizeof(Word)), 16},
      names,
      labels};
  add_register(&parser, "true", 1);
  add_register(&parser, "%tid.x", 0);
  add_register(&parser, "%ctaid.x", 0);
  add_register(&parser, "%nctaid.x", 0);
  g_autofree char *text = g_strdup(ptx);
  char *rest = NULL;
  for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
    parse_line(&parser, line, &parameters);
  for (guint i = 0; i < parser.program.instructions->len; i++) {
    Instruction *instruction = &g_array_index(parser.program.instructions, Instruction, i);
    instruction->target =
        GPOINTER_TO_UINT(g_hash_table_lookup(labels, GUINT_TO_POINTER(instruction->label)));
  }
  return parser.program;
}

void program_clear(Program *program) {
  g_array_unref(program->instructions);
  g_array_unref(program->registers);
}
