// Explicit heat diffusion on a rod, with all the time steps in one cooperative kernel.
#include <cooperative_groups.h>
#include <algorithm>
#include <stdexcept>
#include "../check.cuh"

namespace cg = cooperative_groups;

__global__ void diffuse_kernel(float* heat, float* scratch, int n, int steps, float alpha) {
  cg::grid_group grid = cg::this_grid();
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  const int stride = gridDim.x * blockDim.x;
  for (int s = 0; s < steps; ++s) {
    for (int i = first; i < n; i += stride)
      scratch[i] = heat[i] + alpha * (heat[max(i - 1, 0)] - 2.f * heat[i] + heat[min(i + 1, n - 1)]);
    grid.sync();
    for (int i = first; i < n; i += stride) heat[i] = scratch[i];
    grid.sync();
  }
}

void diffuse(float* heat, float* scratch, int n, int steps, float alpha, cudaStream_t stream) {
  constexpr int kThreads = 256;
  if (n < 1 || n > (1 << 28)) throw std::invalid_argument("bad rod length");
  int device = 0, cooperative = 0;
  CHECK(cudaGetDevice(&device));
  CHECK(cudaDeviceGetAttribute(&cooperative, cudaDevAttrCooperativeLaunch, device));
  if (!cooperative) throw std::runtime_error("cooperative launch is not supported");
  const int blocks = (n + kThreads - 1) / kThreads;
  void* args[] = {&heat, &scratch, &n, &steps, &alpha};
  CHECK(cudaLaunchCooperativeKernel((void*)diffuse_kernel, dim3(blocks), dim3(kThreads), args, 0, stream)); // expect: invalid-launch-config warning
}
