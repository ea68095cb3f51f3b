// Launches at the limits, and sizes that are the caller's.
#include "../check.cuh"
#include <algorithm>

namespace shapes {
__global__ void touch() {}
void unknownBlock(int n) { touch<<<1, n>>>(); }
void unknownRows(int rows) { touch<<<dim3(1, (rows + 7) / 8), 64>>>(); }
void unknownQuotient(int n, int parts) { touch<<<n / parts, 256>>>(); }
void atTheLimits() {
  touch<<<dim3(1, 65535, 2), dim3(32, 32)>>>();
  touch<<<1 << 24, dim3(4, 4, 64)>>>();
}
void clamped() {
  const int n = 5000;
  touch<<<1, std::min(n, 1024)>>>();
}
void launchUnlessEmpty(int blocks) {
  if (blocks > 0) touch<<<blocks, 256>>>();
}
void emptyGridSkipped() { launchUnlessEmpty(100 / 256); }
void sizedByTheDevice() {
  cudaDeviceProp properties;
  CHECK(cudaGetDeviceProperties(&properties, 0));
  touch<<<properties.multiProcessorCount, properties.maxThreadsPerBlock>>>();
}
} // namespace shapes

namespace within_the_launch_bounds {
__global__ void __launch_bounds__(256, 2) touch() {}
void run() { touch<<<4, dim3(16, 16)>>>(); }
} // namespace within_the_launch_bounds

namespace shared_memory {
template <bool Staged> __global__ void stage(float *out) {
  extern __shared__ float slots[];
  if (Staged) slots[threadIdx.x] = 1.0f;
  __syncthreads();
  out[threadIdx.x] = Staged ? slots[0] : 1.0f;
}
void noneNeeded(float *out) { stage<false><<<1, 64>>>(out); }
void exactly48KiB(float *out) { stage<true><<<1, 64, 48 * 1024>>>(out); }
void optedIn(float *out) {
  CHECK(cudaFuncSetAttribute(stage<true>, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536));
  stage<true><<<1, 64, 65536>>>(out);
}
} // namespace shared_memory
