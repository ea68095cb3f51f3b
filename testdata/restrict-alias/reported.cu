// One buffer given to two __restrict__ parameters, one of them written.
#include "../check.cuh"

namespace in_place_stencil {
__global__ void smooth(float *__restrict__ out, const float *__restrict__ in, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + 1 < n) out[i] = in[i] + in[i + 1];
}
void run(float *v, int n) {
  smooth<<<(n + 255) / 256, 256>>>(v, v, n); // expect: restrict-alias error
}
} // namespace in_place_stencil

namespace reread_after_the_write {
__global__ void update(float *__restrict__ out, const float *__restrict__ in, float *__restrict__ change) {
  const float before = in[threadIdx.x];
  out[threadIdx.x] = 2.0f * before;
  change[threadIdx.x] = in[threadIdx.x] - before;
}
void run(float *change) {
  float *v;
  CHECK(cudaMalloc(&v, 32 * sizeof(float)));
  update<<<1, 32>>>(v, v, change); // expect: restrict-alias error
}
} // namespace reread_after_the_write

namespace overlapping_ranges {
__global__ void move(int *__restrict__ to, const int *__restrict__ from) { to[threadIdx.x] = from[threadIdx.x]; }
void run() {
  int *v;
  CHECK(cudaMalloc(&v, 65 * sizeof(int)));
  move<<<1, 64>>>(v, v + 1); // expect: restrict-alias error
}
} // namespace overlapping_ranges

namespace through_a_launcher {
template <class T> __global__ void transpose(T *__restrict__ out, const T *__restrict__ in) {
  out[threadIdx.x * 16 + threadIdx.y] = in[threadIdx.y * 16 + threadIdx.x];
}
template <class T> void launch(T *out, const T *in) {
  transpose<<<1, dim3(16, 16)>>>(out, in); // expect: restrict-alias error
}
void run(double *m) { launch(m, m); }
} // namespace through_a_launcher

namespace assignment_for_a_swap {
__global__ void reverse(float *__restrict__ out, const float *__restrict__ in) {
  out[threadIdx.x] = in[63 - threadIdx.x];
}
void run() {
  float *current;
  CHECK(cudaMalloc(&current, 64 * sizeof(float)));
  float *next;
  CHECK(cudaMalloc(&next, 64 * sizeof(float)));
  for (int step = 0; step < 4; ++step) {
    reverse<<<1, 64>>>(next, current); // expect: restrict-alias error
    current = next;
  }
}
} // namespace assignment_for_a_swap
