// CUB's exchanges and sorts end with a read of their storage too.
#include <cub/cub.cuh>

using Exchange = cub::BlockExchange<int, 128, 4>;
using Sort = cub::BlockRadixSort<int, 128, 4>;
using Merge = cub::BlockMergeSort<int, 128, 4>;

struct Less {
  __device__ bool operator()(int left, int right) const { return left < right; }
};

__global__ void sortAndSpread(int *out) {
  __shared__ union {
    Sort::TempStorage sort;
    Exchange::TempStorage exchange;
  } storage;
  int items[4] = {int(threadIdx.x), 3, 2, 1};
  Sort(storage.sort).Sort(items);
  Exchange(storage.exchange).BlockedToStriped(items, items); // expect: shared-race error
  __syncthreads();
  Exchange(storage.exchange).StripedToBlocked(items, items);
  out[threadIdx.x] = items[0];
}

// A merge begins with a barrier.
__global__ void mergeTwice(int *out) {
  __shared__ Merge::TempStorage storage;
  int keys[4] = {int(threadIdx.x), 3, 2, 1}, others[4] = {4, 3, 2, int(threadIdx.x)};
  Merge(storage).Sort(keys, Less());
  Merge(storage).Sort(others, Less());
  out[threadIdx.x] = keys[0] + others[0];
}

cudaError_t launchAll(int *out) {
  sortAndSpread<<<1, 128>>>(out);
  mergeTwice<<<1, 128>>>(out);
  return cudaGetLastError();
}
