#include <absent/errors.h>

__global__ void idle() {}

void run() {
  idle<<<1, 1>>>();
  if (cudaError_t status = cudaDeviceSynchronize(); status != cudaSuccess) {
    cudaGetLastError();
    absent::raise(cudaGetErrorString(status));
  }
}
