#include <cassert>

__global__ void twice(float *values, const int *places) {
#ifndef NDEBUG
  assert(values[threadIdx.x] >= 0);
#endif
  assert(places[threadIdx.x] < 32); // expect: device-assert warning
  values[places[threadIdx.x]] *= 2;
}

constexpr bool debugs = false;

__global__ void gatherQuickly(float *out, const int *slots, int count) {
  if (debugs) assert(slots[threadIdx.x] < count);
  out[slots[threadIdx.x]] = 1.0f;
}
