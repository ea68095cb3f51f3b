// main frees its other buffers and forgets one.
#include "../check.cuh"

int main() {
  float *a;
  CHECK(cudaMalloc(&a, 256 * sizeof(float)));
  float *b;
  CHECK(cudaMalloc(&b, 256 * sizeof(float)));
  float *c;
  CHECK(cudaMalloc(&c, 256 * sizeof(float))); // expect: device-memory-leak warning
  CHECK(cudaMemset(c, 0, 256 * sizeof(float)));
  CHECK(cudaFree(a));
  CHECK(cudaFree(b));
}
