/* gpucore-compare: the commands of gpucore-bench, beside the peers that this machine has. */
#include "bench.h"
#include "commands.h"

#include <gmodule.h>
#include <stdio.h>

static gboolean is_wanted(const char *file, const char *const *wanted) {
  const char *name = file + strlen("peer-");
  g_autofree char *stem = g_strndup(name, strcspn(name, "-."));
  for (const char *const *each = wanted; each && *each; each++)
    if (g_ascii_strcasecmp(*each, stem) == 0)
      return TRUE;
  return !wanted;
}

static void load_module(const char *folder, const char *file, GPtrArray *peers) {
  g_autofree char *path = g_build_filename(folder, file, NULL);
  GModule *module = g_module_open(path, G_MODULE_BIND_LOCAL);
  gpointer table = NULL;
  if (!module || !g_module_symbol(module, "bench_peers", &table)) {
    fprintf(stderr, "%s is left out: %s\n", file, g_module_error());
    return;
  }
  for (BenchLibrary *peer = table; peer->name; peer++)
    g_ptr_array_add(peers, peer);
}

static GPtrArray *load_peers(const char *const *wanted) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname(program ? program : ".");
  GPtrArray *peers = g_ptr_array_new();
  g_auto(GStrv) files = g_strsplit(PEER_MODULES, " ", -1);
  for (char **file = files; *file; file++)
    if (is_wanted(*file, wanted))
      load_module(folder, *file, peers);
  return peers;
}

GPtrArray *(*const bench_load_peers)(const char *const *wanted) = load_peers;

int main(int argc, char **argv) {
  return tool_run_commands(
      "gpucore-compare", "Times gpucore beside other libraries. A ratio above 1 is gpucore's win.",
      bench_commands, argc, argv);
}
