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

int fillByStruct() {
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

#if __CUDA_ARCH__ >= 600
typedef double Level;
#else
typedef float Level;
#endif

__global__ void set(int *values, Level level) { values[threadIdx.x] = (int)level; }

// The host passes a 'float' where the kernel takes a 'double'.
// outcome: plain signature, exit 2: values are wrong
int fillByLevel() {
  int *values = filledOnDevice(32, 0);
  set<<<1, 32>>>(values, 42);
  CHECK(cudaGetLastError());
  return verifyAndFree(values, 32, 42);
}

int main(int argc, char **argv) {
  if (argc == 1)
    return fillByStruct();
  if (strcmp(argv[1], "signature") == 0)
    return fillByLevel();
  return unknownMode(argv[1]);
}
