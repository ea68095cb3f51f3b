#include <cuda_runtime.h>

float *left, *right, *flags;
char *marks;

void allocate(int cells, int fields, size_t bytes) {
  cudaMalloc(&left, cells * fields * sizeof(float));
  cudaMalloc(&right, cells * fields); // expect: copy-size warning
  cudaMalloc(&marks, cells * fields);
  cudaMalloc(&flags, bytes);
}

void allocateInBytes(size_t bytes) {
  cudaMalloc(&left, 4 * bytes);
  cudaMalloc(&right, bytes);
}

__constant__ float matrix[16];

void upload(const float *host) { cudaMemcpyToSymbol(matrix, host, 16); } // expect: copy-size error
void uploadRow(const float *host) { cudaMemcpyToSymbol(matrix, host, 4 * sizeof(float)); }
