// Only the device's struct has a first member, so the kernel takes the step for the value.
// outcome: plain, exit 2: values are wrong
#include "../repro.cuh"

struct Filling {
#ifdef __CUDA_ARCH__
  int cacheHint;
#endif
  int value;
  int step;
};

__global__ void fill(int *values, const Filling *how) { values[threadIdx.x] = how->value; }

int main() {
  Filling how{};
  how.value = 42;
  how.step = 1;
  Filling *onDevice = filledOnDevice(2, how);
  int *values = filledOnDevice(32, 0);
  fill<<<1, 32>>>(values, onDevice);
  CHECK(cudaGetLastError());
  CHECK(cudaFree(onDevice));
  return verifyAndFree(values, 32, 42);
}
