// Clean-up that checks every free but one.
#include "../check.cuh"

void release(float *a, float *b, float *c, float *d, float *staging) {
  CHECK(cudaFree(a));
  CHECK(cudaFree(b));
  CHECK(cudaFree(c));
  CHECK(cudaFree(d));
  cudaFreeHost(staging); // expect: unchecked-call warning
}
