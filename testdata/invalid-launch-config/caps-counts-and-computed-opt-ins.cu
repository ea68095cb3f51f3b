#include "../check.cuh"

#include <algorithm>

__global__ void touch(float *values, int n) { values[0] = n; }

void capped(float *values, int n) {
  touch<<<std::min(n / 256, 1024), 256>>>(values, n); // expect: invalid-launch-config warning
}

void cappedAndRoundedUp(float *values, int n) {
  touch<<<std::min((n + 255) / 256, 1024), 256>>>(values, n);
}

__global__ void countPositive(const float *values, int *count) {
  if (values[threadIdx.x] > 0)
    atomicAdd(count, 1);
}

void forEachPositive(float *values, int *counter) {
  int count;
  countPositive<<<1, 256>>>(values, counter);
  CHECK(cudaMemcpy(&count, counter, sizeof count, cudaMemcpyDeviceToHost));
  touch<<<count, 32>>>(values, count); // expect: invalid-launch-config warning
  if (count > 0)
    touch<<<count, 64>>>(values, count);
}

__global__ void stage(double *out, int n) {
  extern __shared__ double staged[];
  out[0] = staged[n - 1] = 1;
}

void optsInToHalf(double *out, int n) {
  if (n > 8000)
    return;
  CHECK(cudaFuncSetAttribute(stage, cudaFuncAttributeMaxDynamicSharedMemorySize, n * sizeof(float)));
  stage<<<1, 1, n * sizeof(double)>>>(out, n); // expect: invalid-launch-config warning
}

void optsInToAll(double *out, int n) {
  if (n > 8000)
    return;
  CHECK(cudaFuncSetAttribute(stage, cudaFuncAttributeMaxDynamicSharedMemorySize, n * sizeof(double)));
  stage<<<1, 1, n * sizeof(double)>>>(out, n);
}

__global__ void addBias(float *rows, const float *bias) {
  rows[blockIdx.x * blockDim.x + threadIdx.x] += bias[threadIdx.x];
}

void threadForEachColumn(float *rows, const float *bias, int columns) {
  addBias<<<8, columns>>>(rows, bias); // expect: invalid-launch-config warning
}
