// Gravitational potential of a set of bodies at probe points, with the bodies staged in tiles.
#include <stdexcept>
#include "../check.cuh"

template <int TILE>
__global__ void potential_kernel(const float3* probes, const float3* bodies, const float* masses, float* potential,
                                 int num_probes, int num_bodies, float softening) {
  __shared__ float3 tile_pos[TILE];
  __shared__ float tile_mass[TILE];
  const int probe = blockIdx.x * TILE + threadIdx.x;
  const float3 at = probe < num_probes ? probes[probe] : make_float3(0.f, 0.f, 0.f);
  float sum = 0.f;
  for (int base = 0; base < num_bodies; base += TILE) {
    const int body = base + threadIdx.x;
    tile_pos[threadIdx.x] = body < num_bodies ? bodies[body] : make_float3(0.f, 0.f, 0.f);
    tile_mass[threadIdx.x] = masses[body]; // expect: unbounded-index warning
    __syncthreads();
    for (int k = 0; k < TILE; ++k) {
      const float dx = tile_pos[k].x - at.x, dy = tile_pos[k].y - at.y, dz = tile_pos[k].z - at.z;
      sum -= tile_mass[k] * rsqrtf(dx * dx + dy * dy + dz * dz + softening);
    }
    __syncthreads();
  }
  if (probe < num_probes) potential[probe] = sum;
}

void compute_potential(const float3* probes, const float3* bodies, const float* masses, float* potential,
                       int num_probes, int num_bodies, cudaStream_t stream) {
  constexpr int kTile = 128, kLimit = 1 << 24;
  if (num_probes > kLimit || num_bodies < 0 || num_bodies > kLimit) throw std::length_error("bad point count");
  if (num_probes <= 0) return;
  potential_kernel<kTile><<<(num_probes + kTile - 1) / kTile, kTile, 0, stream>>>(
      probes, bodies, masses, potential, num_probes, num_bodies, 1e-6f);
  CHECK(cudaGetLastError());
}
