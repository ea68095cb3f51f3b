#include <vector>

__global__ void perNeighbour(float *out) { out[threadIdx.x] = 0; }

void blockFromAList(float *out, const std::vector<int> &sections) {
  perNeighbour<<<1, sections.back()>>>(out); // expect: invalid-launch-config warning
}

template <int> __global__ void perToken(float *out, int tokens) {
  extern __shared__ float staged[];
  for (int i = threadIdx.x; i < tokens; i += blockDim.x) out[i] = staged[i] = 0;
}

void optsInBlindly(float *out, int tokens) {
  const size_t bytes = tokens * sizeof(float);
  cudaFuncSetAttribute(perToken<0>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  perToken<0><<<1, 128, bytes>>>(out, tokens); // expect: invalid-launch-config warning
}

bool fallsBack(float *out, int tokens) {
  const size_t bytes = tokens * sizeof(float);
  if (cudaFuncSetAttribute(perToken<1>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes) != cudaSuccess)
    return false;
  perToken<1><<<1, 128, bytes>>>(out, tokens);
  return true;
}
