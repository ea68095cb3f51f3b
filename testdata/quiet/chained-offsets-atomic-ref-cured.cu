// Chained scan of segment sizes: each block waits for its predecessor's running total and publishes its own.
#include <cuda/atomic>
#include "../check.cuh"

constexpr int kTiles = 16;
constexpr int kThreads = 128;
using DeviceFlag = cuda::atomic_ref<int, cuda::thread_scope_device>;

__global__ void tile_offsets(const int *sizes, int *running, int *ready) {
  __shared__ int staged[kThreads];
  const int tile = blockIdx.x;
  staged[threadIdx.x] = sizes[tile * kThreads + threadIdx.x];
  __syncthreads();

  if (threadIdx.x == 0) {
    int total = 0;
    for (int i = 0; i < kThreads; ++i) total += staged[i];
    if (tile > 0) {
      DeviceFlag previous(ready[tile - 1]);
      while (previous.load(cuda::memory_order_acquire) == 0) __nanosleep(40);
      total += running[tile - 1];
    }
    running[tile] = total;
    DeviceFlag(ready[tile]).store(1, cuda::memory_order_release);
  }
}

void scan_tiles(const int *d_sizes, int *d_running) {
  int *d_ready = nullptr;
  CHECK(cudaMalloc(&d_ready, kTiles * sizeof(int)));
  CHECK(cudaMemset(d_ready, 0, kTiles * sizeof(int)));
  tile_offsets<<<kTiles, kThreads>>>(d_sizes, d_running, d_ready);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(d_ready));
}
