// A thread that fails a bounds check traps, which ends the kernel: it does not leave the others waiting.
#include <cub/cub.cuh>

struct Span {
  const int *data;
  int size;
  __device__ int operator[](int i) const {
    if (i < 0 || i >= size) __trap();
    return data[i];
  }
};

using Scan = cub::BlockScan<int, 128>;

__global__ void gathered(Span values, const int *order, int *out) {
  __shared__ Scan::TempStorage storage;
  int value = values[order[threadIdx.x]];
  Scan(storage).InclusiveSum(value, value);
  out[threadIdx.x] = value;
}

__global__ void leavesEarly(Span values, const int *order, int *out) {
  __shared__ Scan::TempStorage storage;
  if (threadIdx.x >= 100) return;
  int value = values[order[threadIdx.x]];
  Scan(storage).InclusiveSum(value, value); // expect: divergent-barrier error
  out[threadIdx.x] = value;
}

cudaError_t run(Span values, const int *order, int *out) {
  gathered<<<1, 128>>>(values, order, out);
  leavesEarly<<<1, 128>>>(values, order, out);
  return cudaGetLastError();
}
