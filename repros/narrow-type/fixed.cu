// The shuffle's wrapper takes the type that it returns.
#include "../repro.cuh"

#include <cuda_fp16.h>

template <class T>
__device__ T fromPartner(T value, int step) {
  return __shfl_xor_sync(0xffffffff, value, step);
}

__global__ void sumLanes(float weight, int *values) {
  for (int step = 16; step > 0; step /= 2)
    weight += fromPartner<float>(weight, step);
  values[threadIdx.x] = (int)weight;
}

int shuffleFractions() {
  int *values = filledOnDevice(32, 0);
  sumLanes<<<1, 32>>>(1.25f, values);
  CHECK(cudaGetLastError());
  return verifyAndFree(values, 32, 40);
}

// The depth becomes a float before its bits are taken.
template <class T>
__global__ void makeKeys(const T *depths, int *keys) {
  keys[threadIdx.x] = __float_as_int(static_cast<float>(depths[threadIdx.x]));
}

int sortKeys() {
  const int bitsOfOne = 0x3f800000;
  double *depths = filledOnDevice(32, 1.0);
  int *keys = filledOnDevice(32, 0);
  makeKeys<<<1, 32>>>(depths, keys);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(depths));
  return verifyAndFree(keys, 32, bitsOfOne);
}

// The squares are summed in float.
__global__ void measure(const __half *samples, int n, int *result) {
  float power = 0.0f;
  for (int i = 0; i < n; ++i) {
    const float sample = samples[i];
    power += sample * sample;
  }
  *result = __float2int_rn(sqrtf(power));
}

int sumSquares() {
  __half *samples = filledOnDevice(4, __float2half(200.0f));
  int *result = filledOnDevice(1, 0);
  measure<<<1, 1>>>(samples, 4, result);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(samples));
  return verifyAndFree(result, 1, 400);
}

int main() { return shuffleFractions() || sortKeys() || sumSquares() ? 2 : 0; }
