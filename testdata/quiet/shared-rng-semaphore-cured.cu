// Stochastic depth: every sample draws its keep decision from one generator, which a semaphore guards.
#include <cuda/semaphore>
#include <curand_kernel.h>
#include "../check.cuh"

constexpr int kWidth = 256;

__device__ cuda::binary_semaphore<cuda::thread_scope_device> rng_guard{1};

__global__ void seed_generator(curandState *rng, unsigned long long seed) { curand_init(seed, 0, 0, rng); }

__global__ void drop_path(float *activations, curandState *rng, float keep) {
  __shared__ float factor;
  if (threadIdx.x == 0) {
    rng_guard.acquire();
    const float draw = curand_uniform(rng);
    const float jitter = curand_normal(rng);
    rng_guard.release();
    factor = draw <= keep ? (1.f + 0.01f * jitter) / keep : 0.f;
  }
  __syncthreads();
  activations[static_cast<size_t>(blockIdx.x) * kWidth + threadIdx.x] *= factor;
}

void apply_drop_path(float *d_activations, int samples, float keep, unsigned long long seed) {
  if (samples <= 0 || keep <= 0.f) return;
  curandState *d_rng = nullptr;
  CHECK(cudaMalloc(&d_rng, sizeof(curandState)));
  seed_generator<<<1, 1>>>(d_rng, seed);
  CHECK(cudaGetLastError());
  drop_path<<<samples, kWidth>>>(d_activations, d_rng, keep);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(d_rng));
}
