// The message names the member, and not the helper's parameter.
#include "../check.cuh"

template <class T>
void allocate(T *&ptr, size_t count) {
  CHECK(cudaMalloc(&ptr, count * sizeof(T)));
}

__global__ void accumulate(float *sums) { sums[threadIdx.x] += 1.0f; } // expect: uninitialized-device-memory error

struct Fixture {
  float *totals;
  void setUp() {
    allocate(totals, 64);
    accumulate<<<1, 64>>>(totals);
    CHECK(cudaGetLastError());
  }
};
