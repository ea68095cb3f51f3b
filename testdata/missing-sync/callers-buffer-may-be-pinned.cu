#include <cuda_runtime.h>

float readsTooEarly(float *host, const float *device, cudaStream_t stream) {
  cudaMemcpyAsync(host, device, 64, cudaMemcpyDeviceToHost, stream);
  return host[1]; // expect: missing-sync warning
}

void refillsTooEarly(float *host, float *device, cudaStream_t stream) {
  cudaMemcpyAsync(device, host, 64, cudaMemcpyHostToDevice, stream);
  host[1] = 0; // expect: missing-sync warning
}

float waits(float *host, const float *device, cudaStream_t stream) {
  cudaMemcpyAsync(host, device, 64, cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);
  return host[1];
}

float readsElsewhere(float *host, const float *device, cudaStream_t stream) {
  cudaMemcpyAsync(host, device, 64, cudaMemcpyDeviceToHost, stream);
  return host[16];
}

struct Totals {
  int counts[8];
  int fetch(const int *device, cudaStream_t stream) {
    cudaMemcpyAsync(counts, device, sizeof(counts), cudaMemcpyDeviceToHost, stream);
    return counts[0];
  }
};
