#include <algorithm>

__global__ void clear(float *values, unsigned count) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) values[index] = 0;
}

static unsigned mostThreads() {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, clear);
  return attributes.maxThreadsPerBlock;
}

void byWanted(float *values, unsigned count, unsigned wanted) {
  clear<<<count / wanted + 1, std::min(wanted, mostThreads())>>>(values, count); // expect: incomplete-grid warning
}

void byGranted(float *values, unsigned count, unsigned wanted) {
  const unsigned granted = std::min(wanted, mostThreads());
  clear<<<count / granted + 1, granted>>>(values, count);
}

void inOneSmallBlock(float *values, unsigned count, unsigned wanted) {
  clear<<<(count + wanted - 1) / wanted, std::min(wanted, count)>>>(values, count);
}

// A loop over a loaded length is no stride over the grid.
__global__ void sumLists(float *sums, const float *lists, const int *lengths, unsigned count) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  for (int at = 0; at < lengths[index]; ++at) sums[index] += lists[at];
}

void sumByWanted(float *sums, float *lists, int *lengths, unsigned count, unsigned wanted) {
  sumLists<<<count / wanted + 1, std::min(wanted, 512U)>>>(sums, lists, lengths, count); // expect: incomplete-grid warning
}
