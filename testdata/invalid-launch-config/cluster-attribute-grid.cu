// Quantises activations to int8, launched in thread block clusters (Hopper and later).
#include <cstdint>
#include <cuda_runtime.h>

namespace quant {

constexpr int kThreads = 256;
constexpr int kClusterSize = 4;

__host__ __device__ constexpr int ceil_div(int a, int b) { return (a + b - 1) / b; }

__global__ void quantize_kernel(const float* in, int8_t* out, int count, float inverse_scale) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) out[i] = static_cast<int8_t>(fminf(fmaxf(rintf(in[i] * inverse_scale), -127.f), 127.f));
}

cudaError_t quantize(const float* in, int8_t* out, int count, float inverse_scale, cudaStream_t stream) {
  if (count < 0 || count > (1 << 30)) return cudaErrorInvalidValue;
  if (count == 0) return cudaSuccess;
  cudaLaunchAttribute attrs[1] = {};
  attrs[0].id = cudaLaunchAttributeClusterDimension;
  attrs[0].val.clusterDim.x = kClusterSize;
  attrs[0].val.clusterDim.y = 1;
  attrs[0].val.clusterDim.z = 1;

  cudaLaunchConfig_t config = {};
  config.gridDim = dim3(ceil_div(count, kThreads));
  config.blockDim = dim3(kThreads);
  config.stream = stream;
  config.attrs = attrs;
  config.numAttrs = 1;
  return cudaLaunchKernelEx(&config, quantize_kernel, in, out, count, inverse_scale); // expect: invalid-launch-config warning
}

}  // namespace quant
