// Arrays of calls that follow each other share their space, so only one of them lies in memory.
template <int phase>
__device__ float pick(const int *order) {
  float table[128];
  for (int i = 0; i < 128; ++i) table[i] = i * phase;
  return table[order[threadIdx.x] & 127];
}

__global__ void inTurn(const int *order, float *out) {
  float sums[160];
#pragma unroll
  for (int i = 0; i < 160; ++i) sums[i] = out[i];
  float total = pick<1>(order) + pick<2>(order) + pick<3>(order);
#pragma unroll
  for (int i = 0; i < 160; ++i) total += sums[i];
  out[160 + threadIdx.x] = total;
}

cudaError_t run(const int *order, float *out) {
  inTurn<<<1, 32>>>(order, out);
  return cudaGetLastError();
}
