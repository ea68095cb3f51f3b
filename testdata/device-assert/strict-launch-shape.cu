// Under --strict not even a launch shape or a debug check is asserted on the device.
#include "../check.cuh"
#include <cassert>

__global__ void oneWarp() {
  assert(blockDim.x == 32); // expect: device-assert warning
}

__device__ float invert(float value) {
  assert(value != 0.0f); // expect: device-assert warning
  return 1.0f / value;
}

void run() { oneWarp<<<4, 32>>>(); }
