/* Reads the names, parameters and required sizes of the kernels in PTX text. */
#include "ptx.h"

#include <string.h>

/* Steps through words (directives, names, numbers), strings and single other characters. */
typedef struct {
  const char *word; /* Empty at the end of the text. */
  gsize length;
} Scanner;

static const char *skip_blanks_and_comments(const char *text) {
  for (;;) {
    if (g_ascii_isspace(*text)) {
      text++;
    } else if (text[0] == '/' && text[1] == '/') {
      text += strcspn(text, "\n");
    } else if (text[0] == '/' && text[1] == '*') {
      const char *end = strstr(text + 2, "*/");
      text = end ? end + 2 : text + strlen(text);
    } else {
      return text;
    }
  }
}

static gboolean is_word_character(char character) {
  return g_ascii_isalnum(character) || character == '_' || character == '$' || character == '%';
}

static void advance(Scanner *scanner) {
  const char *start = skip_blanks_and_comments(scanner->word + scanner->length);
  const char *end = *start ? start + 1 : start;
  if (*start == '"') {
    end += strcspn(end, "\"\n");
    end += *end == '"';
  } else if (*start == '.' || is_word_character(*start)) {
    while (is_word_character(*end))
      end++;
  }
  *scanner = (Scanner){start, end - start};
}

static gboolean is_at(const Scanner *scanner, const char *word) {
  return strlen(word) == scanner->length && memcmp(scanner->word, word, scanner->length) == 0;
}

static gboolean accept(Scanner *scanner, const char *word) {
  if (!is_at(scanner, word))
    return FALSE;
  advance(scanner);
  return TRUE;
}

static guint64 read_number(Scanner *scanner) {
  guint64 number = g_ascii_strtoull(scanner->word, NULL, 0);
  advance(scanner);
  return number;
}

typedef struct {
  const char *name;
  GpucoreType type;
  gsize size;
} PtxType;

/* Untyped 64 bits count as an integer, because that is how an address is passed. */
static const PtxType types[] = {
    {".b8", GPUCORE_TYPE_BYTES, 1},   {".s8", GPUCORE_TYPE_INT8, 1},
    {".u8", GPUCORE_TYPE_UINT8, 1},   {".b16", GPUCORE_TYPE_BYTES, 2},
    {".s16", GPUCORE_TYPE_INT16, 2},  {".u16", GPUCORE_TYPE_UINT16, 2},
    {".f16", GPUCORE_TYPE_BYTES, 2},  {".b32", GPUCORE_TYPE_BYTES, 4},
    {".s32", GPUCORE_TYPE_INT32, 4},  {".u32", GPUCORE_TYPE_UINT32, 4},
    {".f32", GPUCORE_TYPE_FLOAT, 4},  {".b64", GPUCORE_TYPE_UINT64, 8},
    {".s64", GPUCORE_TYPE_INT64, 8},  {".u64", GPUCORE_TYPE_UINT64, 8},
    {".f64", GPUCORE_TYPE_DOUBLE, 8}, {".b128", GPUCORE_TYPE_BYTES, 16},
};

/* Such as `.param .u64 .ptr .global .align 4 data` or `.param .align 8 .b8 pair[16]`. */
static void read_parameter(Scanner *scanner, Signature *signature) {
  PtxType type = {"", GPUCORE_TYPE_BYTES, 0};
  while (*scanner->word == '.' || g_ascii_isdigit(*scanner->word)) {
    for (guint i = 0; i < G_N_ELEMENTS(types); i++)
      if (is_at(scanner, types[i].name))
        type = types[i];
    advance(scanner);
  }
  g_autofree char *name = g_strndup(scanner->word, scanner->length);
  advance(scanner);
  if (!accept(scanner, "[")) {
    signature_add_parameter(signature, name, type.name, type.type, type.size);
    return;
  }
  gsize count = read_number(scanner);
  accept(scanner, "]");
  g_autofree char *type_name = g_strdup_printf("%s[%zu]", type.name, count);
  signature_add_parameter(signature, name, type_name, GPUCORE_TYPE_BYTES, count * type.size);
}

static void read_required_size(Scanner *scanner, guint64 size[3]) {
  size[0] = read_number(scanner);
  for (guint i = 1; i < 3; i++)
    size[i] = accept(scanner, ",") ? read_number(scanner) : 1;
}

/* Reads what follows `.entry`. A declaration without a body gives NULL. */
static Signature *read_entry(Scanner *scanner) {
  g_autofree char *name = g_strndup(scanner->word, scanner->length);
  g_autoptr(Signature) signature = signature_new(name, name);
  advance(scanner);
  if (accept(scanner, "(") && !is_at(scanner, ")")) {
    do
      read_parameter(scanner, signature);
    while (accept(scanner, ","));
  }
  while (scanner->length > 0 && !is_at(scanner, ";")) {
    if (is_at(scanner, "{"))
      return g_steal_pointer(&signature);
    if (accept(scanner, ".reqntid")) {
      read_required_size(scanner, signature->required_local_size);
    } else if (accept(scanner, ".pragma")) {
      while (*scanner->word == '"' || is_at(scanner, ","))
        advance(scanner);
      accept(scanner, ";");
    } else {
      advance(scanner);
    }
  }
  return NULL;
}

GPtrArray *ptx_read_signatures(const char *ptx) {
  GPtrArray *signatures = signature_list_new();
  Scanner scanner = {ptx, 0};
  advance(&scanner);
  while (scanner.length > 0) {
    if (!accept(&scanner, ".entry")) {
      advance(&scanner);
      continue;
    }
    Signature *signature = read_entry(&scanner);
    if (signature)
      g_ptr_array_add(signatures, signature);
  }
  return signatures;
}
