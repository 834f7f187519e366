/* Chooses between float and double. */
#include "precision.h"

gboolean precision_choose(const Calc *calc, const char *word, GpufftPrecision *precision,
                          GError **error) {
  static const char *const names[] = {[GPUFFT_FLOAT] = "float", [GPUFFT_DOUBLE] = "double", NULL};
  guint choice = GPUFFT_FLOAT;
  for (guint i = 0; i < CALC_MAX_INPUTS && calc->inputs[i]; i++) {
    NpyType type = calc->inputs[i]->type;
    if (type != NPY_FLOAT16 && type != NPY_FLOAT32 && type != NPY_COMPLEX64)
      choice = GPUFFT_DOUBLE;
  }
  if (word && !tool_parse_choice("--precision", word, names, &choice, error))
    return FALSE;
  *precision = choice;
  return TRUE;
}

NpyType precision_get_type(GpufftPrecision precision, gboolean is_complex) {
  if (precision == GPUFFT_FLOAT)
    return is_complex ? NPY_COMPLEX64 : NPY_FLOAT32;
  return is_complex ? NPY_COMPLEX128 : NPY_FLOAT64;
}
