#include <torch/extension.h>

__global__ void clearVolume(float *data, int nx, int ny, int nz) {
  const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  for (int z = 0; z < nz && x < nx && y < ny; ++z) data[(z * ny + y) * nx + x] = 0; // expect: index-overflow warning
}

void eachExtentCapped(float *data, int nx, int ny, int nz) {
  if (nx > 4096 || ny > 4096 || nz > 4096) return;
  clearVolume<<<dim3((nx + 15) / 16, (ny + 15) / 16), dim3(16, 16)>>>(data, nx, ny, nz);
}

__global__ void clearPages(float *cache, const int *table, int length) {
  cache[table[blockIdx.x] * length] = 0; // expect: index-overflow warning
}

void pagesOfAPool(at::Tensor cache, at::Tensor table) {
  TORCH_CHECK(cache.is_contiguous() && cache.dim() == 2);
  clearPages<<<table.numel(), 1>>>(cache.data_ptr<float>(), table.data_ptr<int>(), cache.size(1));
}

__global__ void clearAll(char *bytes, int n) {
  for (int64_t i = threadIdx.x; i < n; i += blockDim.x) bytes[i] = 0;
}

void wideCount(char *bytes, int64_t frames, int64_t pixels) {
  clearAll<<<1, 256>>>(bytes, frames * pixels); // expect: index-overflow warning
}

void checkedCount(char *bytes, int64_t frames, int64_t pixels) {
  if (frames * pixels <= INT_MAX) clearAll<<<1, 256>>>(bytes, frames * pixels);
}

// An element's size is no third dimension.
void *rowsOfElements(int width, int height, int elemSize) {
  void *rows;
  cudaMalloc(&rows, width * elemSize * height);
  return rows;
}
