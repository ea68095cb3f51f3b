// Two buffers that one helper frees are two causes.
#include "../check.cuh"

static void release(float *values) { CHECK(cudaFree(values)); }

void run() {
  float *weights, *biases;
  CHECK(cudaMalloc(&weights, 64));
  CHECK(cudaMalloc(&biases, 64));
  release(weights);
  CHECK(cudaMemset(weights, 0, 64)); // expect: use-after-free error
  release(biases);
  CHECK(cudaMemset(biases, 0, 64)); // expect: use-after-free error
}
