// Two buffers that one helper makes are two causes.
#include "../check.cuh"

static float *allocate(size_t count) {
  float *values;
  CHECK(cudaMalloc(&values, count * sizeof(float)));
  return values;
}

void upload(const float *host) {
  float *weights = allocate(64);
  float *biases = allocate(8);
  CHECK(cudaMemcpy(weights, host, 65 * sizeof(float), cudaMemcpyHostToDevice)); // expect: copy-size error
  CHECK(cudaMemset(weights, 0, 65 * sizeof(float)));
  CHECK(cudaMemcpy(biases, host, 64 * sizeof(float), cudaMemcpyHostToDevice)); // expect: copy-size error
}
