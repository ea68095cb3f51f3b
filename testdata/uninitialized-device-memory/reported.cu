// Fresh allocations that are read before any write.
#include "../check.cuh"
#include <utility>

namespace upload_forgotten {
__global__ void square(float *out, const float *in, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = in[i] * in[i]; // expect: uninitialized-device-memory error
}
void run(float *out, int n) {
  float *in;
  CHECK(cudaMalloc(&in, n * sizeof(float)));
  square<<<(n + 255) / 256, 256>>>(out, in, n);
}
} // namespace upload_forgotten

namespace counter_never_zeroed {
__global__ void count(int *total, const float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && v[i] > 0.0f)
    atomicAdd(total, 1); // expect: uninitialized-device-memory error
}
void run(const float *v, int n) {
  int *total;
  CHECK(cudaMalloc(&total, sizeof(int)));
  count<<<(n + 255) / 256, 256>>>(total, v, n);
}
} // namespace counter_never_zeroed

namespace accumulated_into {
__global__ void accumulate(float *sums, const float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    sums[i] += v[i]; // expect: uninitialized-device-memory error
}
void run(const float *v, int n, cudaStream_t stream) {
  float *sums;
  CHECK(cudaMallocAsync(&sums, n * sizeof(float), stream));
  accumulate<<<(n + 255) / 256, 256, 0, stream>>>(sums, v, n);
}
} // namespace accumulated_into

namespace wrong_buffer_downloaded {
__global__ void fill(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}
void run(float *host, int n) {
  float *result;
  CHECK(cudaMalloc(&result, n * sizeof(float)));
  float *spare;
  CHECK(cudaMalloc(&spare, n * sizeof(float)));
  fill<<<(n + 255) / 256, 256>>>(result, n);
  CHECK(cudaMemcpy(host, spare, n * sizeof(float), cudaMemcpyDeviceToHost)); // expect: uninitialized-device-memory error
}
} // namespace wrong_buffer_downloaded

namespace swapped_once_too_often {
__global__ void fill(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}
void run(float *host, int n) {
  float *front;
  CHECK(cudaMalloc(&front, n * sizeof(float)));
  float *back;
  CHECK(cudaMalloc(&back, n * sizeof(float)));
  fill<<<(n + 255) / 256, 256>>>(front, n);
  std::swap(front, back);
  CHECK(cudaMemcpy(host, front, n * sizeof(float), cudaMemcpyDeviceToHost)); // expect: uninitialized-device-memory error
}
} // namespace swapped_once_too_often

namespace same_member_cleared_twice {
struct Moments {
  float *first, *second;
  explicit Moments(int n) {
    CHECK(cudaMalloc(&first, n * sizeof(float)));
    CHECK(cudaMalloc(&second, n * sizeof(float)));
    CHECK(cudaMemset(first, 0, n * sizeof(float)));
    CHECK(cudaMemset(first, 0, n * sizeof(float)));
  }
};
__global__ void decay(Moments moments, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  moments.first[i] *= 0.9f;
  moments.second[i] *= 0.999f; // expect: uninitialized-device-memory error
}
void run(int n) { decay<<<(n + 255) / 256, 256>>>(Moments(n), n); }
} // namespace same_member_cleared_twice
