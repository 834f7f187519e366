/* Turns generated kernels into a context's kernels, each only once. */
#include "plan.h"

gboolean fft_source_print(FftSource *source, const FftTarget *target, const IrKernel *kernel,
                          GError **error) {
  gboolean is_ptx = target->prints_ptx;
  char *text = is_ptx ? ir_print_ptx(kernel, error) : ir_print_c(kernel, error);
  if (!text)
    return FALSE;
  if (target->machine.fuses_wrongly) {
    g_autofree char *fusing = text;
    text = g_strconcat("#pragma OPENCL FP_CONTRACT OFF\n#line 1\n", fusing, NULL);
  }
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
  *source = (FftSource){is_ptx ? GPUCORE_LANGUAGE_PTX : GPUCORE_LANGUAGE_OPENCL_C, text,
                        g_strconcat("gpufft ", digest, NULL)};
  return TRUE;
}

void fft_source_clear(FftSource *source) {
  g_clear_pointer(&source->text, g_free);
  g_clear_pointer(&source->key, g_free);
}

GpucoreKernel *fft_source_compile(GpucoreContext *context, const FftSource *source,
                                  GError **error) {
  GpucoreKernel *kernel = gpucore_context_find_kernel(context, source->key);
  if (kernel)
    return kernel;
  g_autoptr(GpucoreProgram) program =
      gpucore_program_new(context, source->language, source->text, NULL, error);
  kernel = program ? gpucore_kernel_new(program, FFT_KERNEL_NAME, error) : NULL;
  if (kernel)
    gpucore_context_keep_kernel(context, source->key, kernel);
  return kernel;
}

typedef struct {
  GpufftPlan *plan;
  const FftRecipe *recipe;
  const FftTarget *target;
  FftLaunch *launch; /* To compile; or NULL, for the tables. */
  GThread *thread;
  GError *error;
} Job;

static gpointer run_job(gpointer data) {
  Job *job = data;
  FftLaunch *launch = job->launch;
  if (launch) {
    launch->kernel = fft_source_compile(job->plan->context, &launch->source, &job->error);
    fft_source_clear(&launch->source);
  } else {
    fft_plan_make_tables(job->plan, job->recipe, job->target, &job->error);
  }
  return NULL;
}

/* Side by side on CUDA. Of OpenCL's drivers, pocl compiles under one lock, and Oclgrind crashes.
 * Later slices of a batch come last, and mostly find their kernels compiled. */
gboolean fft_plan_complete(GpufftPlan *plan, const FftRecipe *recipe, const FftTarget *target,
                           GError **error) {
  guint count = plan->launches->len + 1;
  g_autofree Job *jobs = g_new0(Job, count);
  for (guint i = 0; i < count; i++) {
    FftLaunch *launch = i + 1 < count ? &g_array_index(plan->launches, FftLaunch, i) : NULL;
    jobs[i] = (Job){plan, recipe, target, .launch = launch};
    if (i > 0 && target->machine.takes_ptx && (launch ? launch->first == 0 : recipe->spectra->len))
      jobs[i].thread = g_thread_try_new("gpufft-compile", run_job, &jobs[i], NULL);
  }
  gboolean compiled = TRUE;
  for (Job *job = jobs; job < jobs + count; job++) {
    if (job->thread)
      g_thread_join(job->thread);
    else if (compiled)
      run_job(job);
    if (job->error) {
      g_propagate_error(compiled ? error : NULL, job->error);
      compiled = FALSE;
    }
  }
  return compiled;
}
