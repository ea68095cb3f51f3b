// Both pitches count bytes.
#include "../repro.cuh"

#include <cub/cub.cuh>
#include <cublas_v2.h>

int copyRows() {
  const int width = 64, height = 8;
  const size_t row = width * sizeof(int);
  const int zeros[height][width] = {};
  int *values = filledOnDevice(width * height, 7);
  CHECK(cudaMemcpy2D(values, row, zeros, row, row, height, cudaMemcpyHostToDevice));
  return verifyAndFree(values, width * height, 0);
}

void checkBlas(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    printf("cuBLAS returned status %d (%s)\n", (int)status, cublasGetStatusName(status));
    exit(1);
  }
}

// The leading dimension of 'a' is the length of a column.
int multiply() {
  const int m = 8, n = 2, k = 4;
  const float one = 1, zero = 0;
  float *a = filledOnDevice(m * k, one), *b = filledOnDevice(k * n, one);
  float *c = filledOnDevice(m * n, zero);
  cublasHandle_t blas;
  checkBlas(cublasCreate(&blas));
  checkBlas(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m, b, k, &zero, c, m));
  float last = 0;
  CHECK(cudaMemcpy(&last, c + m * n - 1, sizeof(last), cudaMemcpyDeviceToHost));
  checkBlas(cublasDestroy(blas));
  CHECK(cudaFree(a));
  CHECK(cudaFree(b));
  CHECK(cudaFree(c));
  return verify("the product's last element", (int)last, k);
}

// The host waits for the second event first.
int timeFill() {
  const int n = 1 << 28;
  char *bytes;
  cudaEvent_t start, stop;
  CHECK(cudaMalloc(&bytes, n));
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&stop));
  CHECK(cudaEventRecord(start));
  for (int round = 0; round < 20; ++round)
    CHECK(cudaMemsetAsync(bytes, round, n));
  CHECK(cudaEventRecord(stop));
  CHECK(cudaEventSynchronize(stop));
  float milliseconds = 0;
  CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
  CHECK(cudaEventDestroy(start));
  CHECK(cudaEventDestroy(stop));
  CHECK(cudaFree(bytes));
  return verify("whether time has passed", milliseconds > 0, 1);
}

// The event keeps time.
int timeUntimed() {
  cudaEvent_t event;
  CHECK(cudaEventCreateWithFlags(&event, cudaEventDefault));
  CHECK(cudaEventRecord(event));
  CHECK(cudaEventSynchronize(event));
  float milliseconds = 1;
  CHECK(cudaEventElapsedTime(&milliseconds, event, event));
  CHECK(cudaEventDestroy(event));
  return verify("the time", (int)milliseconds, 0);
}

// The extent of a copy into an array counts elements.
int fillArray() {
  static int host[8][8][8];
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  cudaArray_t array;
  CHECK(cudaMalloc3DArray(&array, &format, make_cudaExtent(8, 8, 8)));
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(host, sizeof(host[0][0]), 8, 8);
  copy.dstArray = array;
  copy.kind = cudaMemcpyHostToDevice;
  copy.extent = make_cudaExtent(8, 8, 8);
  CHECK(cudaMemcpy3D(&copy));
  CHECK(cudaFreeArray(array));
  return 0;
}

template <int threads>
__global__ void countThreads(int *count) {
  using Reduce = cub::BlockReduce<int, threads>;
  __shared__ typename Reduce::TempStorage storage;
  const int sum = Reduce(storage).Sum(1);
  if (threadIdx.x == 0)
    *count = sum;
}

// Each reduction is built for its block.
int countInNarrowBlock() {
  int *count = filledOnDevice(1, 0);
  countThreads<256><<<1, 256>>>(count);
  countThreads<128><<<1, 128>>>(count);
  CHECK(cudaGetLastError());
  return verifyAndFree(count, 1, 128);
}

__global__ void storeCount(int *counts) {
  using Reduce = cub::BlockReduce<int, 256>;
  __shared__ Reduce::TempStorage storage;
  __shared__ int total;
  const int sum = Reduce(storage).Sum(1);
  if (threadIdx.x == 0)
    total = sum;
  __syncthreads();
  counts[threadIdx.x] = total;
}

// Thread 0 hands the total round.
int countInEachThread() {
  int *counts = filledOnDevice(256, 0);
  storeCount<<<1, 256>>>(counts);
  CHECK(cudaGetLastError());
  return verifyAndFree(counts, 256, 256);
}

// The storage grows with the count.
int sortFewThenMany() {
  const int most = 1 << 20;
  int *keys = filledOnDevice(most, 7), *sorted = filledOnDevice(most, 0);
  void *storage = nullptr;
  size_t bytes = 0;
  for (const int count : {16, most}) {
    size_t needed = 0;
    CHECK(cub::DeviceRadixSort::SortKeys(nullptr, needed, keys, sorted, count));
    if (needed > bytes) {
      CHECK(cudaFree(storage));
      CHECK(cudaMalloc(&storage, bytes = needed));
    }
    CHECK(cub::DeviceRadixSort::SortKeys(storage, bytes, keys, sorted, count));
  }
  CHECK(cudaFree(storage));
  CHECK(cudaFree(keys));
  return verifyAndFree(sorted, most, 7);
}

int main() {
  const bool isWrong = copyRows() || multiply() || timeFill() || timeUntimed() || fillArray() ||
                       countInNarrowBlock() || countInEachThread() || sortFewThenMany();
  return isWrong ? 2 : 0;
}
