// The first read is of another chunk than the last copy.
#include "../check.cuh"

float sumOfFirsts(const float *values) {
  float *host, sum = 0;
  CHECK(cudaMallocHost(&host, 4 * 256 * sizeof(float)));
  for (int chunk = 0; chunk < 4; ++chunk)
    CHECK(cudaMemcpyAsync(host + chunk * 256, values + chunk * 256, 256 * sizeof(float), cudaMemcpyDeviceToHost));
  for (int chunk = 0; chunk < 4; ++chunk) sum += host[chunk * 256]; // expect: missing-sync error
  CHECK(cudaFreeHost(host));
  return sum;
}
