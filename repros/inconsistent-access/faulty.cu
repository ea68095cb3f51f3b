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

int main() {
  const int n = 512;
  int *values = filledOnDevice(n, 0), *boxes = filledOnDevice(2 * n, 7);
  halfPerimeters<<<2, 128>>>(boxes, values, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(boxes));
  return verifyAndFree(values, n, 14);
}
