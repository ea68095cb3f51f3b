// Seasonal differencing of time series, in place: x[t] -= x[t - lag]. One block takes one series.
#include <stdexcept>
#include "../check.cuh"

constexpr int kMaxSteps = 1024;

__global__ void seasonal_difference(float *series, int steps, int lag) {
  float *x = series + static_cast<size_t>(blockIdx.x) * steps;
  const int t = threadIdx.x;
  const bool has_past = t >= lag;

  float past = 0.f;
  if (has_past) past = x[t - lag]; // expect: global-race warning
  if (has_past) x[t] -= past;
}

void difference_batch(float *d_series, int batch, int steps, int lag, int order, cudaStream_t stream) {
  if (steps <= 0 || steps > kMaxSteps) throw std::invalid_argument("steps must be in [1, 1024]");
  if (lag <= 0 || lag >= steps) throw std::invalid_argument("lag must be in [1, steps)");
  if (batch <= 0) return;

  for (int pass = 0; pass < order; ++pass) {
    seasonal_difference<<<batch, steps, 0, stream>>>(d_series, steps, lag);
    CHECK(cudaGetLastError());
  }
}
