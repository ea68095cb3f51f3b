// Warp-specialised Gram matrix: warp 0 converts 16x16 tiles to half, warp 1 multiplies them on tensor cores.
#include <cuda_fp16.h>
#include <mma.h>
#include "../check.cuh"

using namespace nvcuda;
constexpr int kThreads = 64;
enum NamedBarrier { kFull = 1, kEmpty = 2 };

__device__ __forceinline__ void bar_sync(int id) { asm volatile("bar.sync %0, %1;" ::"r"(id), "n"(kThreads) : "memory"); }
__device__ __forceinline__ void bar_arrive(int id) { asm volatile("bar.arrive %0, %1;" ::"r"(id), "n"(kThreads) : "memory"); }

__global__ void __launch_bounds__(kThreads) gram_16(const float *features, float *gram, int tiles) {
  __shared__ __align__(32) half stage[16 * 16];
  if (threadIdx.x < 32) {
    for (int t = 0; t < tiles; ++t) {
      bar_sync(kEmpty);
      for (int i = threadIdx.x; i < 256; i += 32) stage[i] = __float2half(features[static_cast<size_t>(t) * 256 + i]);
      __threadfence_block();
      bar_arrive(kFull);
    }
    bar_sync(kEmpty);
  } else {
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> acc;
    wmma::fill_fragment(acc, 0.f);
    bar_arrive(kEmpty);
    for (int t = 0; t < tiles; ++t) {
      bar_sync(kFull);
      wmma::load_matrix_sync(a, stage, 16);
      wmma::load_matrix_sync(b, stage, 16);
      wmma::mma_sync(acc, a, b, acc);
      bar_arrive(kEmpty);
    }
    wmma::store_matrix_sync(gram, acc, 16, wmma::mem_row_major);
  }
}

void gram_matrix(const float *d_features, float *d_gram, int tiles) {
  if (tiles <= 0) return;
  gram_16<<<1, kThreads>>>(d_features, d_gram, tiles);
  CHECK(cudaGetLastError());
}
