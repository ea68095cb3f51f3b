// The offset is computed in 64 bits.
#include "../repro.cuh"

__global__ void markRows(char *image, int height, int width) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < height)
    image[(size_t)row * width] = 7;
}

int rowOffset() {
  const int height = 50000, width = 50000;
  char *image;
  CHECK(cudaMalloc(&image, (size_t)height * width));
  markRows<<<(height + 255) / 256, 256>>>(image, height, width);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  char mark = 0;
  CHECK(cudaMemcpy(&mark, image + (size_t)(height - 1) * width, sizeof(mark),
                   cudaMemcpyDeviceToHost));
  CHECK(cudaFree(image));
  return verify("the last row's mark", mark, 7);
}

// The size is computed in 64 bits.
int clearVolume(int edge) {
  const size_t bytes = (size_t)edge * edge * edge * sizeof(char);
  char *volume;
  CHECK(cudaMalloc(&volume, bytes));
  CHECK(cudaMemset(volume, 0, bytes));
  char last = 7;
  CHECK(cudaMemcpy(&last, volume + bytes - 1, sizeof(last), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(volume));
  return verify("the last voxel", last, 0);
}

int main() { return rowOffset() || clearVolume(1300) ? 2 : 0; }
