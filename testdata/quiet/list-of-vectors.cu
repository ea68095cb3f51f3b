// The list's temporaries end, but the outer vector has copies of its own.
#include "../check.cuh"
#include <vector>

void upload(float *target) {
  const std::vector<std::vector<float>> cases = {std::vector<float>(4, 1), std::vector<float>(4, 2)};
  CHECK(cudaMemcpy(target, cases[0].data(), 4 * sizeof(float), cudaMemcpyHostToDevice));
}
