// Rotary position embedding, one thread per pair of channels.
#include <cstdint>
#include <cuda_runtime.h>

namespace rope {

constexpr int kMaxThreads = 128;

struct Params {
  float* x;                 // [tokens, head_dim]
  const int32_t* position;  // [tokens]
  int tokens;
  int head_dim;
  float theta;
};

__global__ void __launch_bounds__(kMaxThreads) rotate_kernel(const Params p) {
  const int half = p.head_dim / 2;
  const int pair = threadIdx.x;
  if (pair >= half) return;
  float* row = p.x + static_cast<int64_t>(blockIdx.x) * p.head_dim;
  const float angle = p.position[blockIdx.x] * powf(p.theta, -static_cast<float>(pair) / half);
  const float c = cosf(angle), s = sinf(angle);
  const float a = row[pair], b = row[pair + half];
  row[pair] = a * c - b * s;
  row[pair + half] = a * s + b * c;
}

cudaError_t rotate(const Params& p, cudaStream_t stream) {
  if (p.tokens < 0 || p.head_dim < 2 || p.head_dim % 2 != 0) return cudaErrorInvalidValue;
  if (p.head_dim > 2 * kMaxThreads) return cudaErrorNotSupported;
  if (p.tokens == 0) return cudaSuccess;
  rotate_kernel<<<p.tokens, p.head_dim / 2, 0, stream>>>(p);
  return cudaGetLastError();
}

}  // namespace rope
