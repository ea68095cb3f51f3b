// The last column has no right neighbour, which says nothing against reading the column itself.
#include "../check.cuh"

__global__ void slopes(const short *heights, int *out, int width) {
  const int column = blockIdx.x * 128 + threadIdx.x;
  if (column >= width)
    return;
  int slope = heights[column];
  if (column < width - 1)
    slope -= heights[column + 1];
  out[column] = slope;
}
void run(const short *heights, int *out, int width) {
  slopes<<<8, 128>>>(heights, out, width);
  CHECK(cudaGetLastError());
}
