// Runs a benchmark at several sizes, each trial in a fresh context.
#include "../check.cuh"

__global__ void ramp(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0.5f * i;
}

static cudaStream_t g_stream = nullptr;

static cudaStream_t bench_stream() {
  if (!g_stream) CHECK(cudaStreamCreate(&g_stream));
  return g_stream;
}

static void run_trial(int n) {
  float *d_v = nullptr, last = 0.0f;
  CHECK(cudaMalloc(&d_v, n * sizeof(float)));
  cudaStream_t stream = bench_stream();
  ramp<<<(n + 255) / 256, 256, 0, stream>>>(d_v, n);
  CHECK(cudaGetLastError());
  CHECK(cudaStreamSynchronize(stream));
  CHECK(cudaMemcpy(&last, d_v + n - 1, sizeof(float), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d_v));
  std::printf("n=%d last=%f\n", n, last);
}

static void fresh_context() {
  if (g_stream) CHECK(cudaStreamDestroy(g_stream));
  g_stream = nullptr;
  CHECK(cudaDeviceReset());
}

int main() {
  run_trial(1 << 12);
  fresh_context();
  run_trial(1 << 20);
  fresh_context();
  return 0;
}
