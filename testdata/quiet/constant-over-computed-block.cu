// A constant is divided by a block size that is not one.
#include "../check.cuh"

#include <cstdlib>

__global__ void fill(int *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = 1;
}

int main(int argc, char **argv) {
  int side = argc > 1 ? atoi(argv[1]) : 8;
  if (side < 1 || side > 32)
    return 1;
  int *values;
  CHECK(cudaMalloc(&values, 1000 * sizeof(int)));
  fill<<<1000 / (side * side) + 1, side * side>>>(values, 1000);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(values));
}
