// A witness counts all buffers, and a loaded index is large only where it picks a row of a table.
#include <cstdint>

__global__ void shade(const float *depth, float *samples, int batch, int side) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= batch * side * side) return;
  samples[int64_t{i} * 24] = depth[i];
}

__global__ void normalize(float *out, const float *means, const int *atom_type, int width) {
  const float *mean = means + atom_type[blockIdx.x] * width;
  for (int j = threadIdx.x; j < width; j += blockDim.x)
    out[int64_t{blockIdx.x} * width + j] -= mean[j];
}

__global__ void gather(float *out, const float *table, const int *token, int width) {
  const float *row = table + token[blockIdx.x] * width; // expect: index-overflow warning
  for (int j = threadIdx.x; j < width; j += blockDim.x)
    out[int64_t{blockIdx.x} * width + j] = row[j];
}

cudaError_t runShade(const float *depth, float *samples, int64_t batch, int64_t side) {
  shade<<<(batch * side * side + 255) / 256, 256>>>(depth, samples, batch, side);
  return cudaGetLastError();
}

cudaError_t runRows(float *out, const float *table, const int *index, int rows, int width) {
  normalize<<<rows, 256>>>(out, table, index, width);
  gather<<<rows, 256>>>(out, table, index, width);
  return cudaGetLastError();
}
