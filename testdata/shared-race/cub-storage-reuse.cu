#include <cub/block/block_load.cuh>
#include <cub/block/block_scan.cuh>

using Load = cub::BlockLoad<float, 128, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
using Scan = cub::BlockScan<float, 128, cub::BLOCK_SCAN_WARP_SCANS>;

__global__ void __launch_bounds__(128) load_two(const float *a, const float *b, float *out) {
  __shared__ Load::TempStorage storage;
  float left[4], right[4];
  Load(storage).Load(a, left);
  Load(storage).Load(b, right); // expect: shared-race warning
  out[threadIdx.x] = left[0] + right[0];
}

__global__ void __launch_bounds__(128) scan_tiles(float *values) {
  __shared__ Scan::TempStorage storage;
  for (int tile = 0; tile < 4; ++tile) {
    float item = values[tile * 128 + threadIdx.x], total;
    Scan(storage).InclusiveSum(item, item, total); // expect: shared-race error
    values[tile * 128 + threadIdx.x] = item;
  }
}

struct RunningSum {
  float sum;
  __device__ float operator()(float tile) { return (sum += tile) - tile; }
};

// The prefix is handed round at a second barrier, after the last read of the warps' parts.
__global__ void __launch_bounds__(128) scan_tiles_with_prefix(float *values) {
  __shared__ Scan::TempStorage storage;
  RunningSum prefix{0};
  for (int tile = 0; tile < 4; ++tile) {
    float item = values[tile * 128 + threadIdx.x];
    Scan(storage).InclusiveSum(item, item, prefix);
    values[tile * 128 + threadIdx.x] = item;
  }
}

void run(float *a, float *b, float *out) {
  load_two<<<1, 128>>>(a, b, out);
  scan_tiles<<<1, 128>>>(a);
  scan_tiles_with_prefix<<<1, 128>>>(a);
}

__global__ void scan_twice(float *values) {
  __shared__ Scan::TempStorage storage;
  float item = values[threadIdx.y * blockDim.x + threadIdx.x];
  Scan(storage).InclusiveSum(item, item);
  Scan(storage).InclusiveSum(item, item); // expect: shared-race warning
  values[threadIdx.y * blockDim.x + threadIdx.x] = item;
}

void run_as_told(float *values, dim3 block) { scan_twice<<<1, block>>>(values); }
