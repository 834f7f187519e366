/* Lengths to pad to. */
#include "lengths.h"
#include "gpufft.h"

/* The work that each prime factor adds for an element. Odd ones cost more than their logarithm. */
static const struct {
  guint64 prime;
  double work;
} factors[] = {{7, 3.6}, {5, 2.8}, {3, 1.9}, {2, 1}};

/* What moving an element costs, in the same unit. */
static const double MOVING_WORK = 8;

typedef struct {
  guint64 least;
  gboolean weighs_work;
  guint64 best;
  double best_cost;
} Search;

/* Tries `product` times each power of the primes from `first` on. */
static void search_lengths(Search *search, guint first, guint64 product, double work) {
  if (product >= search->least) {
    double cost = (double)product * work;
    if (!search->best || (search->weighs_work ? cost < search->best_cost : product < search->best))
      *search = (Search){search->least, search->weighs_work, product, cost};
    return;
  }
  for (guint i = first; i < G_N_ELEMENTS(factors); i++) {
    guint64 larger;
    if (g_uint64_checked_mul(&larger, product, factors[i].prime))
      search_lengths(search, i, larger, work + factors[i].work);
  }
}

guint64 gpufft_next_fast_length(guint64 length) {
  Search search = {.least = length};
  search_lengths(&search, 0, 1, 0);
  return search.best;
}

gint64 fft_padded_length(gint64 length) {
  Search search = {.least = length, .weighs_work = TRUE};
  search_lengths(&search, 0, 1, MOVING_WORK);
  return (gint64)search.best;
}
