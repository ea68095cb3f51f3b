// The image has 2.5 billion pixels, so the int offset of row 42,950 turns negative.
// outcome: plain, exit 1: error 700
// outcome: memcheck: Invalid __global__ write
#include "../repro.cuh"

__global__ void markRows(char *image, int height, int width) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < height)
    image[row * width] = 7;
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

// The extents are multiplied as int, so a request for 2.2 GB becomes one for nearly 2^64 bytes.
// outcome: plain host-size, exit 1: returned error 2 \(
int clearVolume(int edge) {
  const size_t bytes = edge * edge * edge * sizeof(char);
  char *volume;
  CHECK(cudaMalloc(&volume, bytes));
  CHECK(cudaMemset(volume, 0, bytes));
  char last = 7;
  CHECK(cudaMemcpy(&last, volume + bytes - 1, sizeof(last), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(volume));
  return verify("the last voxel", last, 0);
}

int main(int argc, char **argv) {
  if (argc == 1)
    return rowOffset();
  if (strcmp(argv[1], "host-size") == 0)
    return clearVolume(1300);
  return unknownMode(argv[1]);
}
