// Each iteration has a pointer of its own.
#include "../repro.cuh"

__global__ void halfPerimeters(const int *boxes, int *values, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    const int *box = boxes + 2 * i;
    values[i] = box[0] + box[1];
  }
}

int main() {
  const int n = 512;
  int *values = filledOnDevice(n, 0), *boxes = filledOnDevice(2 * n, 7);
  halfPerimeters<<<2, 128>>>(boxes, values, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(boxes));
  return verifyAndFree(values, n, 14);
}
