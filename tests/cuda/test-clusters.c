/* Shows on a real GPU that the largest cluster and the most local memory can be had at once. */
#include "support.h"

/* Each block leaves its rank in the last word of its memory, and reads its neighbour's. */
static const char ptx[] =
    ".version 7.8\n.target sm_90\n.address_size 64\n"
    ".extern .shared .align 16 .b8 memory[];\n"
    ".visible .entry pass_on(.param .u64 output) {\n"
    "  .reg .u32 word, rank, count, value;\n"
    "  .reg .u64 address;\n"
    "  mov.u32 word, memory; mov.u32 value, %dynamic_smem_size;\n"
    "  add.u32 word, word, value; sub.u32 word, word, 4;\n"
    "  mov.u32 rank, %cluster_ctarank; mov.u32 count, %cluster_nctarank;\n"
    "  st.shared.u32 [word], rank;\n"
    "  barrier.cluster.arrive; barrier.cluster.wait;\n"
    "  add.u32 rank, rank, 1; rem.u32 rank, rank, count;\n"
    "  mapa.shared::cluster.u32 word, word, rank; ld.shared::cluster.u32 value, [word];\n"
    "  barrier.cluster.arrive; barrier.cluster.wait;\n"
    "  ld.param.u64 address, [output]; mov.u32 rank, %ctaid.x;\n"
    "  mad.wide.u32 address, rank, 4, address; st.u32 [address], value;\n"
    "  ret;\n"
    "}\n";

static void blocks_read_each_others_memory(void **state) {
  const TestDevice *device = *state;
  g_autoptr(GpucoreProgram) program = NULL;
  assert_ok(program =
                gpucore_program_new(device->context, GPUCORE_LANGUAGE_PTX, ptx, NULL, TEST_ERROR));
  g_autoptr(GpucoreKernel) kernel = gpucore_kernel_new(program, "pass_on", NULL);
  guint32 found[64];
  g_autoptr(GpucoreBuffer) buffer = gpucore_buffer_new(device->context, sizeof found, NULL);
  const GpucoreArg arg = gpucore_arg_buffer(buffer);
  GpucoreRange range = gpucore_range(G_N_ELEMENTS(found) * 1024, 1024);
  range.shared_memory = device->info->local_memory;
  for (guint size = 2; size <= device->info->max_cluster_size; size *= 2) {
    range.cluster_size = size;
    assert_ok(gpucore_queue_launch(device->queue, kernel, &range, &arg, 1, TEST_ERROR));
    assert_ok(gpucore_queue_read(device->queue, buffer, 0, found, sizeof found, TEST_ERROR));
    for (guint i = 0; i < G_N_ELEMENTS(found); i++)
      assert_int_equal(found[i], (i + 1) % size);
  }
}

int main(void) {
  GpucoreDevice *device = gpucore_find_device(NULL, GPUCORE_CAPABILITY_PTX, NULL);
  if (!device || gpucore_device_get_info(device)->max_cluster_size == 1) {
    g_print("Skipped: this needs a GPU with clusters\n");
    return TEST_SKIPPED;
  }
  const struct CMUnitTest tests[] = {cmocka_unit_test(blocks_read_each_others_memory)};
  return test_run(TEST_ONE_DEVICE, tests);
}
