// A block of one thread an element may end in a part of a warp.
#include <algorithm>

__device__ float warpSum(float value) {
  for (int step = 16; step > 0; step /= 2)
    value += __shfl_xor_sync(0xffffffff, value, step); // expect: warp-mask warning
  return value;
}
__global__ void rowSum(float *out, const float *in, int width) {
  atomicAdd(out, warpSum(threadIdx.x < width ? in[threadIdx.x] : 0));
}
void run(float *out, const float *in, int width) {
  rowSum<<<1, std::min(width, 1024)>>>(out, in, width);
}

__global__ void wholeWarps(float *out, int width) {
  out[threadIdx.x] = __shfl_xor_sync(0xffffffff, float(width), 16);
}
void padded(float *out, int width) {
  wholeWarps<<<1, std::min((width + 31) / 32 * 32, 1024)>>>(out, width);
}
void tuned(float *out, int width, int blockSize) { wholeWarps<<<1, std::min(blockSize, 1024)>>>(out, width); }
