#include <cassert>

__global__ void afterReturn(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  assert(i < n);
  out[i] = 1;
}

__global__ void inLoop(float *out, int n, int capacity) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    assert(i >= 0 && i < n);
    assert(i < capacity); // expect: device-assert warning
    out[i] = 1;
  }
}

__global__ void ofRemainder(float *out) {
  const int lane = threadIdx.x % 32;
  assert(lane < 32);
  out[lane] = 1;
}

void run(float *out, int n, int capacity) {
  afterReturn<<<(n + 31) / 32, 32>>>(out, n);
  inLoop<<<1, 32>>>(out, n, capacity);
  ofRemainder<<<1, 32>>>(out);
}
