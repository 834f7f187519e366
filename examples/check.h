/* The examples' whole error handling: print the message, and end. */
#ifndef CHECK_H
#define CHECK_H

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

/* Pass &error to each call inside CHECK(). */
static GError *error;

#define CHECK(call) ((call) ? (void)0 : fail(#call))

G_NORETURN static inline void fail(const char *call) {
  fprintf(stderr, "%s\n", error ? error->message : call);
  exit(EXIT_FAILURE);
}

/* Prints a result's error, and returns the exit status that it deserves. */
static inline int report(const char *what, double found, double bound) {
  printf("%s: error %.2g\n", what, found);
  return found <= bound ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Unlike fmax(), this keeps a NaN. */
static inline double worse(double a, double b) {
  return a > b || a != a ? a : b;
}

#endif
