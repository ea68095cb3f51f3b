// Persistent leapfrog solver for a periodic 1-D wave, run as one cooperative launch.
#include <cooperative_groups.h>
#include "../check.cuh"

namespace cg = cooperative_groups;
constexpr int kBlocks = 8;
constexpr int kThreads = 128;
constexpr int kCells = kBlocks * kThreads;

__global__ void leapfrog(float *pressure, float *velocity, float courant, int steps) {
  cg::grid_group grid = cg::this_grid();
  const int i = static_cast<int>(grid.thread_rank());
  const int left = (i + kCells - 1) % kCells;
  const int right = (i + 1) % kCells;

  for (int step = 0; step < steps; ++step) {
    velocity[i] -= courant * (pressure[right] - pressure[i]);
    grid.sync();
    pressure[i] -= courant * (velocity[i] - velocity[left]);
    grid.sync();
  }
}

bool advance(float *d_pressure, float *d_velocity, float courant, int steps) {
  int device = 0, cooperative = 0;
  CHECK(cudaGetDevice(&device));
  CHECK(cudaDeviceGetAttribute(&cooperative, cudaDevAttrCooperativeLaunch, device));
  if (!cooperative) return false;

  void *args[] = {&d_pressure, &d_velocity, &courant, &steps};
  CHECK(cudaLaunchCooperativeKernel((void *)leapfrog, dim3(kBlocks), dim3(kThreads), args));
  CHECK(cudaDeviceSynchronize());
  return true;
}
