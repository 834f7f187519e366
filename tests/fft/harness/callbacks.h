/* The callbacks that a case can name, as OpenCL C and on the host. */
#ifndef CALLBACKS_H
#define CALLBACKS_H

#include "case.h"
#include "image.h"

enum {
  CALLBACK_WINDOW_LENGTH = 7,
};

typedef enum {
  CALLBACK_LOAD,
  CALLBACK_STORE,
} CallbackEnd;

extern const char *const callback_names[];

/* What the user buffer holds. */
extern const float callback_window[CALLBACK_WINDOW_LENGTH];

/* What the buffer at that end holds, with a callback or without. */
Element callback_get_element(const Case *c, CallbackEnd end);

/* NULL where the element is the transform's own value. */
char *callback_get_element_type(const Case *c, CallbackEnd end);
char *callback_get_source(const Case *c, CallbackEnd end);

void callback_apply(const Case *c, CallbackEnd end, Dense *values);

#endif
