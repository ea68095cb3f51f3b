#include <cuda_runtime.h>

struct Uploader {
  Uploader() {
    cudaMallocHost(&staging, 4096);
    cudaStreamCreate(&stream);
  }
  void hasty(float *target) {
    cudaMemcpyAsync(target, staging, 4096, cudaMemcpyHostToDevice, stream);
    staging[0] = 1; // expect: missing-sync error
  }
  void patient(float *target) {
    cudaMemcpyAsync(target, staging, 4096, cudaMemcpyHostToDevice, stream);
    cudaStreamSynchronize(stream);
    staging[0] = 1;
  }
  float *staging;
  cudaStream_t stream;
};
