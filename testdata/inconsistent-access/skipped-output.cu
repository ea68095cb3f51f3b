namespace one_return_forgets {
__global__ void project(const float *depths, const float *sizes, int *radii, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  if (depths[i] < 1) {
    radii[i] = 0;
    return;
  }
  if (sizes[i] == 0) return; // expect: inconsistent-access warning
  if (sizes[i] > 100) {
    radii[i] = 0;
    return;
  }
  radii[i] = sizes[i] / depths[i];
}
} // namespace one_return_forgets

namespace masked_before_all {
__global__ void project(const bool *skips, const float *depths, int *radii, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  if (skips[i]) return;
  if (depths[i] < 1) {
    radii[i] = 0;
    return;
  }
  if (depths[i] > 100) {
    radii[i] = 0;
    return;
  }
  radii[i] = 100 / depths[i];
}
} // namespace masked_before_all
