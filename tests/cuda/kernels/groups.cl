/* Work-items, local memory, barriers and atomics, in work-groups of 64. */
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define SHARED __local
typedef local float2 *Pairs;

constant short primes[] = {2, 3, 5, 7, 11, 13, 17, 19};

int sum(SHARED int *values, int count) {
  int item = get_local_id(0);
#pragma unroll 2
  for (int step = count / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < step)
      values[item] += values[item + step];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return values[0];
}

uint dimensions(void) { return get_work_dim(); }

__attribute__((reqd_work_group_size(8 * 8, 1, 1)))
kernel void record(global const long *restrict input, global Record *records, local uchar bytes[],
                   Pairs pairs) {
  SHARED int values[64], counters[8];
  volatile local ulong wide;
  local long copied[64];
  const int item = get_local_id(0);
  const int x = input[get_global_id(0)] % 1000;
  records += SLOTS * get_global_id(0);

  for (uint axis = 0; axis < 3; axis++) {
    INTEGER(get_global_id(axis)) INTEGER(get_local_id(axis)) INTEGER(get_group_id(axis))
    INTEGER(get_global_size(axis)) INTEGER(get_local_size(axis)) INTEGER(get_num_groups(axis))
  }
  INTEGER(dimensions()) INTEGER(primes[x & 7])

  values[item] = x;
  bytes[item] = x;
  pairs[item] = (float2)(x, item);
  if (item < 8)
    counters[item] = item == 4 ? -1 : 0;
  if (item == 0)
    wide = 0;
  INTEGER(sum(values, 64))
  INTEGER(bytes[63 - item]) INTEGER(((local uchar2 *)bytes)[item / 2].y)
  REAL(0, pairs[63 - item].x) REAL(0, ((local float *)pairs)[item])

  atomic_add(&counters[0], x);
  atomic_sub(&counters[0], item);
  atomic_min(&counters[1], x);
  atomic_max((volatile local uint *)&counters[2], x);
  atomic_xor(&counters[3], x);
  atomic_and(&counters[4], x | 0x55);
  atomic_or(&counters[5], x & 0x55);
  atomic_inc(&counters[6]);
  atomic_cmpxchg(&counters[7], 0, 42);
  atom_add(&wide, (ulong)x << 30);
  barrier(CLK_LOCAL_MEM_FENCE);
  INTEGER(counters[item % 8]) INTEGER(wide)

  event_t event = async_work_group_copy(copied, input + 64 * get_group_id(0), 64, 0);
  wait_group_events(1, &event);
  barrier(CLK_LOCAL_MEM_FENCE);
  INTEGER(copied[63 - item])
}
