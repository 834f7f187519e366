/* The classic palette: the three lowest octal digits of a count are its blue, green and red. */

INLINE uint classic_colour(uint count) {
  return (count & 07) << 5 | (count & 070) << 10 | (count & 0700) << 15;
}
