// Each iteration has a pointer of its own.
#include "../repro.cuh"

__global__ void halfPerimeters(const int *boxes, int *values, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    const int *box = boxes + 2 * i;
    values[i] = box[0] + box[1];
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

// A thread goes on after an element that is to be skipped.
__global__ void copyValid(const int *labels, int *values, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    if (labels[i] == -1)
      continue;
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

// The threads beyond either edge leave.
__global__ void countPixels(int *values, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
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

// Every early return clears its output.
__global__ void project(const int *depths, int *values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  if (depths[i] < 1) {
    values[i] = 0;
    return;
  }
  if (depths[i] == 7) {
    values[i] = 0;
    return;
  }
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

// Each index is tested against its own bound.
__global__ void fillTransposed(int *values, int rows, int columns) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < rows && y < columns)
    values[y * rows + x] = 1;
}

int coverOblong() {
  const int rows = 24, columns = 8;
  int *values = filledOnDevice(2 * rows * rows, 0);
  fillTransposed<<<dim3(2, 2), dim3(16, 16)>>>(values, rows, columns);
  CHECK(cudaGetLastError());
  return verifyAndFree(values, rows * columns, 1);
}

int main() {
  return addOffsets() || skipMarked() || coverImage() || cullPoints() || coverOblong() ? 2 : 0;
}
