// The shuffle's wrapper takes an int, so each lane's 1.25 arrives as 1.
// outcome: plain, exit 2: values are wrong
#include "../repro.cuh"

#include <cuda_fp16.h>

template <class T>
__device__ T fromPartner(int value, int step) {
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

// The key is meant to be a float's bits, and is the low word of a double.
// outcome: plain bits-of-double, exit 2: values are wrong \(0 instead
template <class T>
__global__ void makeKeys(const T *depths, int *keys) {
  keys[threadIdx.x] = *reinterpret_cast<const int *>(&depths[threadIdx.x]);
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

// Four squares of 200 pass the largest __half, so the norm is infinite.
// outcome: plain squares-in-half, exit 2: values are wrong \(2147483647 instead of 400
__global__ void measure(const __half *samples, int n, int *result) {
  __half power = 0.0f;
  for (int i = 0; i < n; ++i) {
    const __half sample = samples[i];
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

int main(int argc, char **argv) {
  if (argc == 1)
    return shuffleFractions();
  if (strcmp(argv[1], "bits-of-double") == 0)
    return sortKeys();
  if (strcmp(argv[1], "squares-in-half") == 0)
    return sumSquares();
  return unknownMode(argv[1]);
}
