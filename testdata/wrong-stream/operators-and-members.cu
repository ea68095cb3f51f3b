#include <cub/cub.cuh>
#include <torch/extension.h>

__global__ void mark(int *flags) { flags[threadIdx.x] = 1; }

void anOperator(torch::Tensor flags) {
  mark<<<1, 32>>>(flags.data_ptr<int>()); // expect: wrong-stream warning
}

struct Selection {
  void count();
  cudaStream_t stream;
  void *storage;
  size_t bytes;
  int *flags, *total;
};

void Selection::count() {
  mark<<<1, 32, 0, stream>>>(flags);
  cub::DeviceReduce::Sum(storage, bytes, flags, total, 32); // expect: wrong-stream warning
}
