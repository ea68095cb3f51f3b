// Expands indexed pixels. Each warp's leader copies a part of the palette and counts down a latch.
#include <cstring>
#include <new>
#include <cuda/latch>
#include "../check.cuh"

constexpr int kThreads = 128;
constexpr int kWarps = kThreads / 32;
constexpr int kPart = 256 / kWarps;
using Latch = cuda::latch<cuda::thread_scope_block>;

__global__ void expand_pixels(const unsigned char *indices, const unsigned *palette, unsigned *rgba, size_t n) {
  __shared__ unsigned table[256];
  __shared__ alignas(Latch) unsigned char latch_bytes[sizeof(Latch)];
  Latch *loaded = reinterpret_cast<Latch *>(latch_bytes);
  if (threadIdx.x == 0) new (loaded) Latch(kWarps);
  __syncthreads();

  const int warp = threadIdx.x / 32;
  if (threadIdx.x % 32 == 0) {
    loaded->count_down();
    memcpy(&table[warp * kPart], &palette[warp * kPart], kPart * sizeof(unsigned));
  }

  const size_t i = static_cast<size_t>(blockIdx.x) * kThreads + threadIdx.x;
  const unsigned char index = i < n ? indices[i] : 0;
  loaded->wait();
  if (i < n) rgba[i] = table[index]; // expect: shared-race warning
}

void expand_full_hd(const unsigned char *d_indices, const unsigned *d_palette, unsigned *d_rgba) {
  constexpr size_t n = 1920 * 1080;
  expand_pixels<<<(n + kThreads - 1) / kThreads, kThreads>>>(d_indices, d_palette, d_rgba, n);
  CHECK(cudaGetLastError());
}
