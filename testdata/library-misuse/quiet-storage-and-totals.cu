#include <cub/cub.cuh>

// The caller may bring its own storage, and none is kept.
namespace cub_optional_workspace {
void scan(void *space, size_t bytes, const int *in, int *out, int n) {
  const bool isOwn = space == nullptr;
  if (isOwn) {
    cub::DeviceScan::ExclusiveSum(nullptr, bytes, in, out, n);
    cudaMalloc(&space, bytes);
  }
  cub::DeviceScan::ExclusiveSum(space, bytes, in, out, n);
  if (isOwn) cudaFree(space);
}
} // namespace cub_optional_workspace

// This storage does not grow with the count.
namespace cub_size_independent {
static void *space;
static size_t bytes;

void sums(const float *in, float *out, int segments, const int *at) {
  if (!space) {
    cub::DeviceSegmentedReduce::Sum(nullptr, bytes, in, out, segments, at, at + 1);
    cudaMalloc(&space, bytes);
  }
  cub::DeviceSegmentedReduce::Sum(space, bytes, in, out, segments, at, at + 1);
}
} // namespace cub_size_independent

// The storage is made again when asked.
namespace cub_regrown {
static void *space;
static size_t bytes;

void scan(const int *in, int *out, int n, bool resized) {
  if (resized) {
    cudaFree(space);
    cub::DeviceScan::ExclusiveSum(nullptr, bytes, in, out, n);
    if (cudaMalloc(&space, bytes) != cudaSuccess) abort();
  }
  cub::DeviceScan::ExclusiveSum(space, bytes, in, out, n);
}
} // namespace cub_regrown

// The two sizes are compared.
namespace cub_size_compared {
void both(int *keys, int *out, int n) {
  size_t bytes = 0, needed = 0;
  void *space;
  cub::DeviceRadixSort::SortKeys(nullptr, bytes, keys, out, n);
  cudaMalloc(&space, bytes);
  cub::DeviceScan::InclusiveSum(nullptr, needed, keys, out, n);
  if (needed <= bytes) cub::DeviceScan::InclusiveSum(space, needed, keys, out, n);
  cudaFree(space);
}
} // namespace cub_size_compared

// A shuffle hands the total round.
namespace total_by_cub_shuffle {
__global__ void normalize(float *v) {
  using Reduce = cub::BlockReduce<float, 32>;
  __shared__ Reduce::TempStorage storage;
  const float x = v[threadIdx.x];
  v[threadIdx.x] = x / cub::ShuffleIndex<32>(Reduce(storage).Sum(x), 0, ~0u);
}

void run(float *v) { normalize<<<1, 32>>>(v); }
} // namespace total_by_cub_shuffle
