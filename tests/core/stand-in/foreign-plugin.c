/* A plugin of another ABI. Nothing after the number may be read. */
__attribute__((visibility("default"))) const unsigned gpucore_backend = 9999;
