#include "../check.cuh"

#include <numeric>

struct Probe {
  int *pinned;
};

void openProbe(Probe *probe) { CHECK(cudaMallocHost(&probe->pinned, sizeof(int))); }

int readEarly(Probe *probe, const int *value, cudaStream_t stream) {
  CHECK(cudaMemcpyAsync(probe->pinned, value, sizeof(int), cudaMemcpyDeviceToHost, stream));
  return *probe->pinned; // expect: missing-sync error
}

int readInTime(Probe *probe, const int *value, cudaStream_t stream) {
  CHECK(cudaMemcpyAsync(probe->pinned, value, sizeof(int), cudaMemcpyDeviceToHost, stream));
  CHECK(cudaStreamSynchronize(stream));
  return *probe->pinned;
}

int sumOfRange(const int *values, cudaStream_t stream) {
  int *pinned;
  CHECK(cudaMallocHost(&pinned, 8 * sizeof(int)));
  CHECK(cudaMemcpyAsync(pinned + 4, values, 4 * sizeof(int), cudaMemcpyDeviceToHost, stream));
  return std::accumulate(pinned, pinned + 8, 0); // expect: missing-sync error
}
