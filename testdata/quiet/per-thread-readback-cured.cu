// Simulates a decay curve on a worker stream. Built with nvcc --default-stream per-thread.
#ifndef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define CUDA_API_PER_THREAD_DEFAULT_STREAM 1
#endif
#include <vector>
#include "../check.cuh"

__global__ void decay(float *level, int n, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float x = 1.0f + i;
  for (int s = 0; s < steps; ++s) x *= 0.9999f;
  level[i] = x;
}

int main() {
  const int n = 1 << 16;
  cudaStream_t worker;
  CHECK(cudaStreamCreate(&worker));
  float *d_level = nullptr;
  CHECK(cudaMalloc(&d_level, n * sizeof(float)));
  std::vector<float> level(n);

  decay<<<(n + 127) / 128, 128, 0, worker>>>(d_level, n, 20000);
  CHECK(cudaGetLastError());
  CHECK(cudaStreamSynchronize(worker));
  CHECK(cudaMemcpy(level.data(), d_level, n * sizeof(float), cudaMemcpyDeviceToHost));

  std::printf("level[0] = %f\n", level[0]);
  CHECK(cudaStreamDestroy(worker));
  CHECK(cudaFree(d_level));
  return 0;
}
