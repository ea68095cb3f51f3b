// Each was once a finding that rested on a value which the code never has.
#include "../check.cuh"
#include "image_library.h"
#include <vector>

namespace size_of_an_unknown_pixel {
Pixel *allocate(unsigned width, unsigned height, unsigned *pitch) {
  Pixel *pixels;
  *pitch = width * sizeof(Pixel);
  CHECK(cudaMalloc(&pixels, *pitch * height));
  return pixels;
}
} // namespace size_of_an_unknown_pixel

namespace edge_of_a_stencil {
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
} // namespace edge_of_a_stencil

namespace row_as_wide_as_an_unknown_warp {
int lanesOfDevice();
__global__ void rowSums(float *out) {
  __shared__ float sums[4];
  float sum = threadIdx.x + threadIdx.y;
  for (int gap = 16; gap > 0; gap /= 2)
    sum += __shfl_xor_sync(0xffffffff, sum, gap);
  if (threadIdx.x == 0)
    sums[threadIdx.y] = threadIdx.y;
  __syncwarp();
  // Rows of 16 would share a warp with the next, and the last two would be in another.
  sum += sums[(threadIdx.y * blockDim.x + threadIdx.x) / 32];
  __syncthreads();
  if (threadIdx.x + threadIdx.y == 0)
    *out = sums[0] + sum;
}
void run(float *out) {
  rowSums<<<1, dim3(lanesOfDevice(), 4)>>>(out);
  CHECK(cudaGetLastError());
}
} // namespace row_as_wide_as_an_unknown_warp

namespace streams_from_a_table {
__global__ void step() {}
cudaGraph_t fanOut(int width, int streamCount, cudaEvent_t *events) {
  std::vector<cudaStream_t> streams(streamCount);
  for (int i = 0; i < width; i++)
    CHECK(cudaStreamCreate(&streams[i]));
  cudaGraph_t graph;
  CHECK(cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal));
  CHECK(cudaEventRecord(events[0], streams[0]));
  for (int i = 1; i < width; i++)
    CHECK(cudaStreamWaitEvent(streams[i], events[0]));
  for (int i = 0; i < width; i++)
    step<<<1, 1, 0, streams[i]>>>();
  for (int i = 1; i < width; i++) {
    CHECK(cudaEventRecord(events[0], streams[i]));
    CHECK(cudaStreamWaitEvent(streams[0], events[0]));
  }
  CHECK(cudaStreamEndCapture(streams[0], &graph));
  CHECK(cudaGetLastError());
  for (int i = 0; i < width; i++)
    CHECK(cudaStreamDestroy(streams[i]));
  return graph;
}
} // namespace streams_from_a_table
