/* int32 as bytes, which NVIDIA's tensor cores can multiply. */

/* Each digit of `choice` picks one of the eight bytes. */
INLINE uint pick_bytes(uint first, uint second, uint choice) {
  uint picked;
  __asm__("prmt.b32 %0, %1, %2, %3;" : "=r"(picked) : "r"(first), "r"(second), "r"(choice));
  return picked;
}

/* bytes[p][w] gets byte p of the four values from 4w on. */
INLINE void split_bytes(const uint values[8], uint bytes[4][2]) {
  UNROLL for (int w = 0; w < 2; w++) {
    UNROLL for (int p = 0; p < 4; p += 2) {
      const uint choice = p == 0 ? 0x5140 : 0x7362;
      const uint first = pick_bytes(values[4 * w], values[4 * w + 1], choice);
      const uint second = pick_bytes(values[4 * w + 2], values[4 * w + 3], choice);
      bytes[p][w] = pick_bytes(first, second, 0x5410);
      bytes[p + 1][w] = pick_bytes(first, second, 0x7632);
    }
  }
}

/* A PACKED factor is split beforehand. The four runs that hold a lane's eight depths of two lines
 * then hold one byte each, in the order in which an instruction wants its registers. This is where
 * word w of a line lies in its run, for the first factor and for the second. */
#define PACKED_PLACE(is_first, line, w) ((is_first) ? 2 * (w) + (line) : 2 * (line) + (w))
