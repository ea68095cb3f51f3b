// Run-time asserts in device code.
#include "../check.cuh"
#include <cassert>

namespace on_loaded_data {
__global__ void roots(float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  assert(v[i] >= 0.0f); // expect: device-assert warning
  v[i] = sqrtf(v[i]);
}
void run(float *v, int n) { roots<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace on_loaded_data

// 512 threads, and n is 500.
namespace fails_at_this_launch {
__global__ void zero(float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  assert(i < n); // expect: device-assert error
  v[i] = 0.0f;
}
void run(float *v) { zero<<<2, 256>>>(v, 500); }
} // namespace fails_at_this_launch

namespace launch_shape_that_does_not_hold {
__global__ void oneWarp() {
  assert(blockDim.x == 32); // expect: device-assert error
}
void run() {
  oneWarp<<<1, 32>>>();
  oneWarp<<<1, 64>>>();
}
} // namespace launch_shape_that_does_not_hold

namespace in_a_template_helper {
template <class T> __device__ T pick(const T *table, int size, int slot) {
  assert(slot < size); // expect: device-assert warning
  return table[slot];
}
__global__ void pickBoth(float *a, double *b, const int *slots) {
  a[threadIdx.x] = pick(a + 32, 8, slots[threadIdx.x]);
  b[threadIdx.x] = pick(b + 32, 8, slots[threadIdx.x]);
}
void run(float *a, double *b, const int *slots) { pickBoth<<<1, 32>>>(a, b, slots); }
} // namespace in_a_template_helper

namespace behind_a_macro {
#define REQUIRE(condition) assert(condition)
__global__ void decode(int *codes) {
  REQUIRE(codes[threadIdx.x] < 128); // expect: device-assert warning
}
void run(int *codes) { decode<<<1, 32>>>(codes); }
} // namespace behind_a_macro

namespace in_a_method_for_both_sides {
struct Span {
  const float *data;
  int size;
  __host__ __device__ float at(int index) const {
    assert(index < size); // expect: device-assert warning
    return data[index];
  }
};
__global__ void gather(float *out, Span span, const int *ids) { out[threadIdx.x] = span.at(ids[threadIdx.x]); }
void run(float *out, const float *v, int n, const int *ids) { gather<<<1, 32>>>(out, Span{v, n}, ids); }
} // namespace in_a_method_for_both_sides

namespace never_launched {
__global__ void validate(const int *counts) {
  assert(counts[blockIdx.x] > 0); // expect: device-assert warning
}
} // namespace never_launched

namespace on_a_copy_of_loaded_data {
__global__ void logs(float *v) {
  const float value = v[blockIdx.x];
  assert(value > 0.0f); // expect: device-assert warning
  v[blockIdx.x] = logf(value);
}
} // namespace on_a_copy_of_loaded_data

namespace on_an_argument {
__global__ void first(float *v) {
  assert(v != nullptr); // expect: device-assert warning
  v[0] = 0.0f;
}
} // namespace on_an_argument

namespace as_the_only_guard {
__global__ void zero(float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  assert(i < n); // expect: device-assert warning
  v[i] = 0.0f;
}
} // namespace as_the_only_guard
