/* Explains why CUDA does not work on this machine. */
#pragma once

#include "driver.h"

/* Says what is wrong with a driver that gave no device. A machine without an NVIDIA GPU has nothing
 * wrong with it. /dev and /sys are looked for under `root`. */
void problems_report_driver(GpucoreSurvey *survey, const Driver *driver, const char *root);

/* `reason` is from compiler_explain_absence(). */
void problems_report_nvrtc(GpucoreSurvey *survey, const char *reason);
