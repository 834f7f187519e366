/* What the parts of the stand-in driver share. */
#ifndef STAND_IN_OBJECTS_H
#define STAND_IN_OBJECTS_H

#include "stand-in.h"

#include <stdbool.h>

/* Its functions have the parameters that OpenCL gives them. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

extern cl_icd_dispatch table;

/* platform.c */

bool behaves(const char *word);
void log_event(const char *event);

/* What the present call is to return: CL_SUCCESS, unless it is the one that is to fail. */
cl_int next_status(void);

/* Answers a query, counting as a call. */
cl_int answer(const void *value, size_t size, size_t room, void *target, size_t *size_target);

/* For use in a function whose last parameters are `room`, `target` and `size`. */
#define ANSWER(type, ...) answer(&(type){__VA_ARGS__}, sizeof(type), room, target, size)
#define ANSWER_TEXT(text) answer(text, strlen(text) + 1, room, target, size)

/* work.c */

void add_work_entries(void);

#endif
