// Both sides have the same members.
#include "../repro.cuh"

struct Filling {
  int cacheHint;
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

typedef double Level;

__global__ void set(int *values, Level level) { values[threadIdx.x] = (int)level; }

// Both sides have the same signature.
int fillByLevel() {
  int *values = filledOnDevice(32, 0);
  set<<<1, 32>>>(values, 42);
  CHECK(cudaGetLastError());
  return verifyAndFree(values, 32, 42);
}

int main() { return fillByStruct() || fillByLevel() ? 2 : 0; }
