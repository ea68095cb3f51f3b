#include "../check.cuh"

#include <cub/cub.cuh>
#include <cublas_v2.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

void shortLeadingDimension(cublasHandle_t handle, const float *a, const float *b, float *c) {
  const float one = 1;
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 64, 16, 32, &one, a, 32, b, 32, &one, c, 64); // expect: library-misuse error
}

void sortsInPlace(int *keys, int n) {
  void *storage = nullptr;
  size_t bytes = 0;
  CHECK(cub::DeviceRadixSort::SortKeys(storage, bytes, keys, keys, n));
  CHECK(cudaMalloc(&storage, bytes));
  CHECK(cub::DeviceRadixSort::SortKeys(storage, bytes, keys, keys, n)); // expect: library-misuse error
  CHECK(cudaFree(storage));
}

void neverAllocates(const int *in, int *sum, int n) {
  void *storage = nullptr;
  size_t bytes = 0;
  CHECK(cub::DeviceReduce::Sum(storage, bytes, in, sum, n));
  CHECK(cub::DeviceReduce::Sum(storage, bytes, in, sum, n)); // expect: library-misuse error
}

int subtractsAll(const thrust::device_vector<int> &values) {
  return thrust::reduce(values.begin(), values.end(), 0, thrust::minus<int>()); // expect: library-misuse error
}

void pitchInElements(float *target, const float *source) {
  CHECK(cudaMemcpy2D(target, 64, source, 256, 256, 8, cudaMemcpyDefault)); // expect: library-misuse error
}
