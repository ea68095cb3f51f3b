#include <cassert>

__global__ void pairs(float *out, int n) {
  assert(n % 2 == 0);
  out[0] = n;
}
void tested(float *out, int n) {
  if (n % 2 == 0) pairs<<<1, 1>>>(out, n);
}

__global__ void triples(float *out, int n) {
  assert(n % 3 == 0); // expect: device-assert warning
  out[0] = n;
}
void otherTest(float *out, int n) {
  if (n % 2 == 0) triples<<<1, 1>>>(out, n);
}
