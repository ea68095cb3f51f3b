// Negative log-likelihood with an ignore index. The Python side launches it with 256 threads.
#include <cassert>
#include <cstdint>
#include <cub/block/block_reduce.cuh>

constexpr int kThreads = 256;

extern "C" __global__ void __launch_bounds__(kThreads)
nll_loss_sum(const float *log_probs, const int64_t *labels, float *loss, int64_t rows, int64_t classes,
             int64_t ignore_index) {
  assert(blockDim.x == kThreads);
  using Reduce = cub::BlockReduce<float, kThreads>;
  __shared__ typename Reduce::TempStorage temp;

  const int64_t row = static_cast<int64_t>(blockIdx.x) * kThreads + threadIdx.x;
  const int64_t label = row < rows ? labels[row] : ignore_index;

  float nll = 0.f;
  if (label != ignore_index) {
    assert(label >= 0 && label < classes);
    nll = -log_probs[row * classes + label];
  }

  const float total = Reduce(temp).Sum(nll);
  if (threadIdx.x == 0) atomicAdd(loss, total);
}
