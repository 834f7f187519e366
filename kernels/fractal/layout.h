/* What the fractal kernels and their host agree on. */
#ifndef FRACTAL_LAYOUT_H
#define FRACTAL_LAYOUT_H

#define TILE_WIDTH 16
#define TILE_HEIGHT 8
#define TILE_SAMPLES (TILE_WIDTH * TILE_HEIGHT)

/* The level of a sample that never escapes. Any other's is its count, or that made continuous. */
#define INSIDE (-1.0f)

#endif
