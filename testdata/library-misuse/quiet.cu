#include "../check.cuh"

#include <cub/cub.cuh>
#include <cublas_v2.h>

void transposed(cublasHandle_t handle, const float *a, const float *b, float *c) {
  const float one = 1;
  cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, 64, 16, 32, &one, a, 32, b, 32, &one, c, 64);
}

// A scan may work in place.
void scans(int *values, int n) {
  void *storage = nullptr;
  size_t bytes = 0;
  CHECK(cub::DeviceScan::InclusiveSum(storage, bytes, values, values, n));
  CHECK(cudaMalloc(&storage, bytes));
  CHECK(cub::DeviceScan::InclusiveSum(storage, bytes, values, values, n));
  CHECK(cudaFree(storage));
}
