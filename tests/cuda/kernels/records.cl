/* Starts each program whose results are compared between devices. Its kernel `record` computes on
 * N lanes of type T, and writes a record for each lane of each result. */
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef struct {
  int line;
  float ulps; /* How far a real may be from the other device's, or -1 for an integer. */
  long bits;
} Record;

/* Volatile, or pocl spends minutes trying to merge the stores. */
void put(volatile global Record *place, Record record) {
  place->line = record.line;
  place->ulps = record.ulps;
  place->bits = record.bits;
}

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)

#if N == 1
#define WIDE(name) name
#define LOAD(data) (data)[0]
#define STORE(value, data) (data)[0] = value
#else
#define WIDE(name) JOIN(name, N)
#define LOAD(data) WIDE(vload)(0, data)
#define STORE(value, data) WIDE(vstore)(value, 0, data)
#endif
#define V WIDE(T)
#define CONVERT(type, mode) JOIN(WIDE(convert_##type), mode)

#define RECORD(type, tolerance, ...) {                                                             \
    type lanes[N];                                                                                 \
    STORE(WIDE(convert_##type)(__VA_ARGS__), lanes);                                               \
    _Pragma("unroll") for (int i = 0; i < N; i++)                                                  \
      put(records++, (Record){__LINE__, tolerance, as_long(lanes[i])});                            \
  }
#define REAL(tolerance, ...) RECORD(double, tolerance, __VA_ARGS__)
#define INTEGER(...) RECORD(long, -1, __VA_ARGS__)
