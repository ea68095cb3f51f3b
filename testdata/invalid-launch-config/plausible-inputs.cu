#include <algorithm>
#include <cooperative_groups.h>

__global__ void perRow(float *out, int rows) { out[blockIdx.y * 32 + threadIdx.x] = rows; }

void rows(float *out, int rows) {
  perRow<<<dim3(1, rows), 32>>>(out, rows); // expect: invalid-launch-config warning
}

void roundedDown(float *out, int n) {
  perRow<<<n / 32, 32>>>(out, n); // expect: invalid-launch-config warning
}

// No model has that many.
void layers(float *out, int num_layers) { perRow<<<dim3(1, num_layers), 32>>>(out, num_layers); }

__global__ void history(float *out, int step, int most) {
  extern __shared__ float past[];
  out[threadIdx.x] = past[0] + step + most;
}

void smallerOfTwo(float *out, int step, int most) {
  history<<<1, 32, std::min(step, most) * sizeof(float)>>>(out, step, most); // expect: invalid-launch-config warning
}

__global__ void __cluster_dims__(2, 1, 1) pairs(float *out) { out[blockIdx.x] = 0; }

void odd(float *out) {
  pairs<<<7, 1>>>(out); // expect: invalid-launch-config error
}

__global__ void together() { cooperative_groups::this_grid().sync(); }

void notCooperative() {
  together<<<2, 32>>>(); // expect: invalid-launch-config error
}
