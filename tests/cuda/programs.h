/* The programs in kernels/, which several tests build. */
#pragma once

#include <glib.h>

/* Records that each work-item has room for. */
#define RECORD_SLOTS 640

typedef struct {
  const char *file;
  const char *options;
} RecordingProgram;

/* The text of a file in kernels/. */
char *read_program(const char *file);

/* The text of a program that writes records, with what it needs before it. */
char *read_recording_program(const char *file);
