#include <torch/extension.h>

__global__ void gaps(const long *starts, long *out, long n) {
  const long i = blockIdx.x * 256L + threadIdx.x;
  if (i < n)
    out[i] = starts[i + 1] - starts[i]; // expect: out-of-bounds warning
}

void run(torch::Tensor starts, long *out) {
  gaps<<<(starts.numel() + 255) / 256, 256>>>(starts.data_ptr<long>(), out, starts.numel());
}
