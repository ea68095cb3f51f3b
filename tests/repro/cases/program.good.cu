// A program whose second argument is the size.
#include <cstdlib>

__global__ void fill(float *values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] = 1.0f;
}

int main(int argc, char **argv) {
  if (argc != 3) return 3;
  const int rounds = std::atoi(argv[1]);
  const int n = std::atoi(argv[2]);
  float *values;
  if (cudaMalloc(&values, n * sizeof(float)) != cudaSuccess) return 1;
  for (int round = 0; round < rounds; ++round) fill<<<(n + 255) / 256, 256>>>(values, n);
  bool failed = cudaGetLastError() != cudaSuccess;
  failed |= cudaDeviceSynchronize() != cudaSuccess;
  return (cudaFree(values) != cudaSuccess) | failed;
}
