// The copy is queued on the kernel's stream.
#include "../repro.cuh"

__global__ void slowAnswer(int *out) {
  for (int i = 0; i < 100; ++i)
    __nanosleep(1000000);
  *out = 42;
}

int readResult() {
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  int *out;
  CHECK(cudaMalloc(&out, sizeof(int)));
  CHECK(cudaMemsetAsync(out, 0, sizeof(int), stream));
  CHECK(cudaStreamSynchronize(stream));

  slowAnswer<<<1, 1, 0, stream>>>(out);
  CHECK(cudaGetLastError());
  int result = 0;
  CHECK(cudaMemcpyAsync(&result, out, sizeof(int), cudaMemcpyDeviceToHost, stream));
  CHECK(cudaStreamSynchronize(stream));

  CHECK(cudaFree(out));
  CHECK(cudaStreamDestroy(stream));
  return verify("the result", result, 42);
}

__global__ void countStale(const int *input, int n, int round, int *stale) {
  if (input[n - 1] != round)
    ++*stale;
}

// The upload is queued on the kernel's stream.
int uploadInput() {
  const int n = 1 << 18;
  static int host[n];
  int *input = filledOnDevice(n, 0), *stale = filledOnDevice(1, 0);
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CHECK(cudaDeviceSynchronize());

  for (int round = 1; round <= 200; ++round) {
    host[n - 1] = round;
    CHECK(cudaMemcpyAsync(input, host, sizeof(host), cudaMemcpyHostToDevice, stream));
    countStale<<<1, 1, 0, stream>>>(input, n, round, stale);
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
  }

  int result = 0;
  CHECK(cudaMemcpy(&result, stale, sizeof(int), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(input));
  CHECK(cudaFree(stale));
  CHECK(cudaStreamDestroy(stream));
  return verify("the number of stale reads in 200", result, 0);
}

__global__ void slowCopy(const int *input, int *values) {
  for (int i = 0; i < 100; ++i)
    __nanosleep(1000000);
  values[threadIdx.x] = input[threadIdx.x];
}

// The input is freed in the stream of the kernel that reads it.
int freeInStream() {
  const int n = 256;
  int *input, *scratch, *values = filledOnDevice(n, 7);
  cudaStream_t reader, other;
  CHECK(cudaStreamCreate(&reader));
  CHECK(cudaStreamCreate(&other));
  CHECK(cudaMallocAsync(&input, n * sizeof(int), reader));
  CHECK(cudaMemsetAsync(input, 0, n * sizeof(int), reader));
  CHECK(cudaStreamSynchronize(reader));

  slowCopy<<<1, n, 0, reader>>>(input, values);
  CHECK(cudaGetLastError());
  CHECK(cudaFreeAsync(input, reader));
  CHECK(cudaMallocAsync(&scratch, n * sizeof(int), other));
  CHECK(cudaMemsetAsync(scratch, 0xff, n * sizeof(int), other));
  CHECK(cudaDeviceSynchronize());

  CHECK(cudaFree(scratch));
  CHECK(cudaStreamDestroy(reader));
  CHECK(cudaStreamDestroy(other));
  return verifyAndFree(values, n, 0);
}

int main() { return readResult() || uploadInput() || freeInStream() ? 2 : 0; }
