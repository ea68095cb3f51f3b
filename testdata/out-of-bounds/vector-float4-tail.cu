// Weight decay over a parameter vector, four values at a time.
#include <thrust/device_vector.h>
#include <algorithm>
#include "../check.cuh"

namespace optim {
namespace {

constexpr size_t kThreads = 128;

__device__ __forceinline__ float4 scaled(float4 v, float s) { return make_float4(v.x * s, v.y * s, v.z * s, v.w * s); }

__global__ void decay_kernel(float* weights, size_t count, float keep) {
  const size_t step = static_cast<size_t>(gridDim.x) * blockDim.x * 4;
  for (size_t i = (static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x) * 4; i < count; i += step) {
    const float4 w = *reinterpret_cast<const float4*>(weights + i); // expect: out-of-bounds warning
    *reinterpret_cast<float4*>(weights + i) = scaled(w, keep);
  }
}

}  // namespace

void apply_weight_decay(thrust::device_vector<float>& weights, float rate, float lambda) {
  if (weights.empty()) return;
  const size_t packs = (weights.size() + 3) / 4;
  const unsigned blocks = static_cast<unsigned>(std::min<size_t>((packs + kThreads - 1) / kThreads, 2048));
  decay_kernel<<<blocks, kThreads>>>(thrust::raw_pointer_cast(weights.data()), weights.size(), 1.0f - rate * lambda);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
}

}  // namespace optim
