#include "../check.cuh"

#include <cub/cub.cuh>

void fillVolume(float *host, cudaArray_t *array) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  CHECK(cudaMalloc3DArray(array, &format, make_cudaExtent(16, 16, 16)));
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(host, 16 * sizeof(float), 16, 16);
  copy.dstArray = *array;
  copy.extent = make_cudaExtent(16 * sizeof(float), 16, 16);
  CHECK(cudaMemcpy3D(&copy)); // expect: library-misuse error
}

float timeNothing(cudaEvent_t start) {
  cudaEvent_t stop;
  float milliseconds;
  CHECK(cudaEventCreateWithFlags(&stop, cudaEventDisableTiming));
  CHECK(cudaEventRecord(stop));
  CHECK(cudaEventSynchronize(stop));
  CHECK(cudaEventElapsedTime(&milliseconds, start, stop)); // expect: library-misuse error
  return milliseconds;
}

void sortInStorageOfScan(const int *in, int *out, int n) {
  size_t bytes = 0;
  void *storage;
  CHECK(cub::DeviceScan::InclusiveSum(nullptr, bytes, in, out, n));
  CHECK(cudaMalloc(&storage, bytes));
  CHECK(cub::DeviceRadixSort::SortKeys(storage, bytes, in, out, n)); // expect: library-misuse warning
}

void scanInStorageOfSort(const int *in, int *out, int n) {
  size_t bytes = 0;
  void *storage;
  CHECK(cub::DeviceRadixSort::SortKeys(nullptr, bytes, in, out, n));
  CHECK(cudaMalloc(&storage, bytes));
  CHECK(cub::DeviceScan::InclusiveSum(storage, bytes, in, out, n));
}

void asksTwice(const int *in, int *out, int n) {
  size_t bytes = 0;
  void *storage;
  CHECK(cub::DeviceReduce::Sum(nullptr, bytes, in, out, n));
  CHECK(cudaMalloc(&storage, bytes));
  CHECK(cub::DeviceReduce::Sum(nullptr, bytes, in, out, n)); // expect: library-misuse error
}
