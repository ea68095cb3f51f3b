// Finds the best score and sorts all scores, with one scratch buffer for both CUB calls.
#include <algorithm>
#include <vector>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include "../check.cuh"

int main() {
  const int n = 2000000;
  std::vector<float> scores(n);
  for (int i = 0; i < n; ++i) scores[i] = static_cast<float>(i % 977);
  float *d_scores = nullptr, *d_sorted = nullptr, *d_best = nullptr;
  CHECK(cudaMalloc(&d_scores, n * sizeof(float)));
  CHECK(cudaMalloc(&d_sorted, n * sizeof(float)));
  CHECK(cudaMalloc(&d_best, sizeof(float)));
  CHECK(cudaMemcpy(d_scores, scores.data(), n * sizeof(float), cudaMemcpyHostToDevice));

  size_t max_bytes = 0, sort_bytes = 0;
  CHECK(cub::DeviceReduce::Max(nullptr, max_bytes, d_scores, d_best, n));
  CHECK(cub::DeviceRadixSort::SortKeys(nullptr, sort_bytes, d_scores, d_sorted, n));
  void *d_temp = nullptr;
  CHECK(cudaMalloc(&d_temp, std::max(max_bytes, sort_bytes)));
  CHECK(cub::DeviceRadixSort::SortKeys(d_temp, sort_bytes, d_scores, d_sorted, n));
  CHECK(cub::DeviceReduce::Max(d_temp, max_bytes, d_scores, d_best, n));

  float best = 0.0f;
  CHECK(cudaMemcpy(&best, d_best, sizeof(float), cudaMemcpyDeviceToHost));
  CHECK(cudaMemcpy(scores.data(), d_sorted, n * sizeof(float), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d_temp));
  CHECK(cudaFree(d_best));
  CHECK(cudaFree(d_sorted));
  CHECK(cudaFree(d_scores));
  return scores.back() == best ? 0 : 1;
}
