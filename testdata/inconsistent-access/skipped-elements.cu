// Ways to leave a grid-stride loop, and to join a thread's bounds.
#include <algorithm>

#define EACH(i, n)                                                                                 \
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)

__global__ void countValid(const int *labels, int *counts, int n) {
  EACH(i, n) {
    if (labels[i] == -1) return; // expect: inconsistent-access warning
    counts[i] = labels[i] + 1;
  }
}

__global__ void countValidOnce(const int *labels, int *counts, int n) {
  EACH(i, n) {
    if (labels[i] == -1) return;
    counts[i] = labels[i] + 1;
  }
}

__global__ void findZero(const int *labels, int *found, int *seen, int n) {
  EACH(i, n) {
    if (labels[i] == 0) {
      *found = 1;
      return;
    }
    seen[i] = 1;
  }
}

__global__ void spreadRows(float *weights, int n, int levels, int points) {
  EACH(i, n) {
    weights += size_t(i) * levels * points; // expect: inconsistent-access warning
    for (int level = 0; level < levels; ++level)
      for (int point = 0; point < points; ++point)
        *weights++ = 1;
  }
}

__global__ void clearImage(float *image, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width && y >= height) return;
  image[y * width + x] = 0; // expect: inconsistent-access warning
}

__global__ void clearBorder(float *image, int width, int height, int left, int top) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  if (x < left || y < top) image[y * width + x] = 0;
}

__global__ void clearLonger(float *both, int first, int second) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < first || i < second) both[i] = 0;
}

__global__ void markTile(const bool *skip, int *last, int width) {
  if (last) last += blockIdx.x * width;
  if (skip[blockIdx.x]) {
    last[threadIdx.x] = -1; // expect: inconsistent-access warning
    return;
  }
  if (last) last[threadIdx.x] = 0;
}

cudaError_t launchAll(const int *labels, int *counts, int *found, int n) {
  const int blocks = (n + 255) / 256;
  countValid<<<std::min(blocks, 4096), 256>>>(labels, counts, n);
  countValidOnce<<<blocks, 256>>>(labels, counts, n);
  findZero<<<std::min(blocks, 4096), 256>>>(labels, found, counts, n);
  return cudaGetLastError();
}
