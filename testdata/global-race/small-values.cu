#include <cuda_bf16.h>
#include <cuda_fp16.h>

__global__ void converted(const float *in, half *out) {
  out[0] = __float2half(in[threadIdx.x]); // expect: global-race error
}
__global__ void constructed(const float *in, __nv_bfloat16 *out) {
  out[0] = in[threadIdx.x]; // expect: global-race error
}
__global__ void multiplied(const half *in, half *out) {
  out[0] = in[threadIdx.x] * in[0]; // expect: global-race error
}
__global__ void widened(const half *in, float *out) {
  out[0] = __half2float(in[threadIdx.x]); // expect: global-race error
}
__global__ void sameForAll(const float *in, half *out) { out[0] = __float2half(in[1] * 2); }
__global__ void sameHalfOfAPair(const half *in, half *out) {
  const half2 pair = __halves2half2(in[0], in[1 + threadIdx.x]);
  out[0] = __low2half(pair);
}
__global__ void zeroForAll(half *out) { out[0] = half(0.0f); }

void run(float *floats, half *halves, half *more, __nv_bfloat16 *brains) {
  converted<<<1, 128>>>(floats, halves);
  constructed<<<1, 128>>>(floats, brains);
  multiplied<<<1, 128>>>(more, halves);
  widened<<<1, 128>>>(halves, floats);
  sameForAll<<<1, 128>>>(floats, halves);
  sameHalfOfAPair<<<1, 128>>>(more, halves);
  zeroForAll<<<1, 128>>>(halves);
}
