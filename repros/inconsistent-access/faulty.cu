// The loop moves 'boxes' by its own index, so a thread's second box is read at the sum of both
// offsets.
// outcome: plain, exit 2: values are wrong
// outcome: memcheck: Invalid __global__ read
#include "../repro.cuh"

__global__ void halfPerimeters(const int *boxes, int *values, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    boxes += 2 * i;
    values[i] = boxes[0] + boxes[1];
  }
}

int addOffsets() {
  const int n = 512;
  int *values = filledOnDevice(n, 0), *boxes = filledOnDevice(2 * n, 7);
  halfPerimeters<<<2, 128>>>(boxes, values, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(boxes));
  return verifyAndFree(values, n, 14);
}

// A thread leaves at the first element that is to be skipped, and its later ones stay as they were.
// outcome: plain early-return, exit 2: values are wrong
__global__ void copyValid(const int *labels, int *values, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    if (labels[i] == -1)
      return;
    values[i] = labels[i];
  }
}

int skipMarked() {
  const int n = 512, none = -1, seven = 7;
  int *values = filledOnDevice(n, 0), *labels = filledOnDevice(n, 7);
  CHECK(cudaMemcpy(labels, &none, sizeof(int), cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(values, &seven, sizeof(int), cudaMemcpyHostToDevice));
  copyValid<<<1, 128>>>(labels, values, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(labels));
  return verifyAndFree(values, n, 7);
}

// Only the threads beyond both edges leave, so the others count in the next row or past the end.
// outcome: plain either-bound, exit 2: values are wrong
// outcome: memcheck either-bound: Invalid __global__
__global__ void countPixels(int *values, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width && y >= height)
    return;
  atomicAdd(&values[y * width + x], 1);
}

int coverImage() {
  const int width = 20, height = 20;
  int *values = filledOnDevice(width * height, 0);
  countPixels<<<dim3(2, 2), dim3(16, 16)>>>(values, width, height);
  CHECK(cudaGetLastError());
  return verifyAndFree(values, width * height, 1);
}

// One of three early returns does not clear its output, which keeps what the buffer held.
// outcome: plain skipped-output, exit 2: values are wrong
__global__ void project(const int *depths, int *values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  if (depths[i] < 1) {
    values[i] = 0;
    return;
  }
  if (depths[i] == 7)
    return;
  if (depths[i] > 100) {
    values[i] = 0;
    return;
  }
  values[i] = 100 / depths[i];
}

int cullPoints() {
  const int n = 512, leftOver = 99;
  int *values = filledOnDevice(n, leftOver), *depths = filledOnDevice(n, 7);
  project<<<2, 256>>>(depths, values, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(depths));
  return verifyAndFree(values, n, 0);
}

// The transposed matrix is guarded as the original is.
// outcome: plain swapped-bounds, exit 2: values are wrong
__global__ void fillTransposed(int *values, int rows, int columns) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < columns && y < rows)
    values[y * rows + x] = 1;
}

int coverOblong() {
  const int rows = 24, columns = 8;
  int *values = filledOnDevice(2 * rows * rows, 0);
  fillTransposed<<<dim3(2, 2), dim3(16, 16)>>>(values, rows, columns);
  CHECK(cudaGetLastError());
  return verifyAndFree(values, rows * columns, 1);
}

int main(int argc, char **argv) {
  if (argc == 1)
    return addOffsets();
  if (strcmp(argv[1], "early-return") == 0)
    return skipMarked();
  if (strcmp(argv[1], "either-bound") == 0)
    return coverImage();
  if (strcmp(argv[1], "skipped-output") == 0)
    return cullPoints();
  if (strcmp(argv[1], "swapped-bounds") == 0)
    return coverOblong();
  return unknownMode(argv[1]);
}
