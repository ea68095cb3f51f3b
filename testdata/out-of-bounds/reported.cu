// Threads that leave an object in spite of the guards.
#include "../check.cuh"

namespace less_or_equal {
__global__ void zero(float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n)
    v[i] = 0.0f; // expect: out-of-bounds error
}
void run() {
  const int n = 600;
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  zero<<<(n + 255) / 256, 256>>>(v, n);
}
} // namespace less_or_equal

namespace greater_for_greater_or_equal {
__global__ void zero(float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > n) return;
  v[i] = 0.0f; // expect: out-of-bounds warning
}
void run(int n) {
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  zero<<<(n + 255) / 256, 256>>>(v, n);
}
} // namespace greater_for_greater_or_equal

// Thread 0 reads element -1.
namespace backward_difference {
__global__ void difference(float *out, const float *in, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = in[i] - in[i - 1]; // expect: out-of-bounds error
}
void run() {
  const int n = 512;
  float *in;
  CHECK(cudaMalloc(&in, n * sizeof(float)));
  float *out;
  CHECK(cudaMalloc(&out, n * sizeof(float)));
  difference<<<2, 256>>>(out, in, n);
}
} // namespace backward_difference

namespace row_below_the_last {
__global__ void gradient(float *out, const float *in, int w, int h) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  const float here = in[y * w + x];
  const float below = in[(y + 1) * w + x]; // expect: out-of-bounds error
  out[y * w + x] = below - here;
}
void run() {
  float *in;
  CHECK(cudaMalloc(&in, 64 * 48 * sizeof(float)));
  float *out;
  CHECK(cudaMalloc(&out, 64 * 48 * sizeof(float)));
  gradient<<<dim3(4, 3), dim3(16, 16)>>>(out, in, 64, 48);
}
} // namespace row_below_the_last

// 95 * 96 + 31 is far past 32 * 96.
namespace height_as_the_row_length {
__global__ void clear(int *cells, int w, int h) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h)
    cells[y * h + x] = 0; // expect: out-of-bounds error
}
void run() {
  int *cells;
  CHECK(cudaMalloc(&cells, 32 * 96 * sizeof(int)));
  clear<<<dim3(2, 6), dim3(16, 16)>>>(cells, 32, 96);
}
} // namespace height_as_the_row_length

// Thread 250 writes elements 1000 to 1003 of 1002.
namespace vector_tail {
__global__ void clear(float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (4 * i < n)
    reinterpret_cast<float4 *>(v)[i] = make_float4(0, 0, 0, 0); // expect: out-of-bounds error
}
void run() {
  float *v;
  CHECK(cudaMalloc(&v, 1002 * sizeof(float)));
  clear<<<1, 256>>>(v, 1002);
}
} // namespace vector_tail

namespace shared_smaller_than_the_block {
template <int Slots> __global__ void stage(float *out) {
  __shared__ float slots[Slots];
  slots[threadIdx.x] = 1.0f; // expect: out-of-bounds error
  __syncthreads();
  if (threadIdx.x == 0) *out = slots[1];
}
void run(float *out) { stage<128><<<1, 256>>>(out); }
} // namespace shared_smaller_than_the_block

// 128 bytes hold 16 doubles.
namespace dynamic_shared_in_elements {
__global__ void stage(double *out) {
  extern __shared__ double slots[];
  slots[threadIdx.x] = 1.0; // expect: out-of-bounds error
  __syncthreads();
  if (threadIdx.x == 0) *out = slots[1];
}
void run(double *out) {
  const int threads = 128;
  stage<<<1, threads, threads>>>(out);
}
} // namespace dynamic_shared_in_elements

namespace slab_sized_for_one_array {
__global__ void stage(float *out) {
  extern __shared__ float slab[];
  float *sums = slab, *squares = slab + blockDim.x;
  sums[threadIdx.x] = 1.0f;
  squares[threadIdx.x] = 2.0f; // expect: out-of-bounds error
  __syncthreads();
  if (threadIdx.x == 0) *out = sums[1];
}
void run(float *out) { stage<<<1, 64, 64 * sizeof(float)>>>(out); }
} // namespace slab_sized_for_one_array

// A radius of 3 needs 7 taps.
namespace constant_table {
__constant__ float taps[6];
__global__ void total(float *out, int radius) {
  float sum = 0.0f;
  for (int k = -radius; k <= radius; ++k)
    sum += taps[k + radius]; // expect: out-of-bounds error
  out[threadIdx.x] = sum;
}
void run(float *out) { total<<<1, 32>>>(out, 3); }
} // namespace constant_table

namespace local_array_in_a_helper {
__device__ void powers(float *into, float x, int degree) {
  float power = 1.0f;
  for (int k = 0; k <= degree; ++k) {
    into[k] = power; // expect: out-of-bounds error
    power *= x;
  }
}
__global__ void basis(float *out) {
  float terms[4];
  powers(terms, threadIdx.x, 4);
  out[threadIdx.x] = terms[3];
}
void run(float *out) { basis<<<1, 32>>>(out); }
} // namespace local_array_in_a_helper

// 512 threads are 16 warps.
namespace a_slot_a_warp {
__global__ void leaders(int *out) {
  __shared__ int perWarp[8];
  if ((threadIdx.x & 31) == 0)
    perWarp[threadIdx.x >> 5] = 1; // expect: out-of-bounds error
  __syncthreads();
  if (threadIdx.x == 0) *out = perWarp[0];
}
void run(int *out) { leaders<<<1, 512>>>(out); }
} // namespace a_slot_a_warp

namespace pitch_taken_for_elements {
__global__ void clear(float *image, size_t pitch, int w, int h) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h)
    image[y * pitch + x] = 0.0f; // expect: out-of-bounds error
}
void run() {
  float *image;
  size_t pitch;
  CHECK(cudaMallocPitch(&image, &pitch, 100 * sizeof(float), 64));
  clear<<<dim3(7, 4), dim3(16, 16)>>>(image, pitch, 100, 64);
}
} // namespace pitch_taken_for_elements
