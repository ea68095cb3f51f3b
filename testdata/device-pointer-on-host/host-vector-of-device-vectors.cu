// Correct: the outer vector is on the host, whatever its elements hold.
#include <memory>
#include <thrust/device_vector.h>
#include <vector>

void stage(thrust::device_vector<float> *batch);

void add(std::vector<std::unique_ptr<thrust::device_vector<float>>> &batches) {
  cudaDeviceSynchronize();
  stage(batches.back().get());
}
