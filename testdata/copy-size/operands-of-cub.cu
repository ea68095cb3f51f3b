// A device-wide algorithm reads and writes as many items as it is told.
#include "../check.cuh"
#include <cub/cub.cuh>

void scan(void *storage, size_t bytes, const int *in) {
  int *out;
  CHECK(cudaMalloc(&out, 99 * sizeof(int)));
  CHECK(cub::DeviceScan::InclusiveSum(storage, bytes, in, out, 99));
  CHECK(cub::DeviceScan::InclusiveSum(storage, bytes, out, 99));
  CHECK(cub::DeviceReduce::Sum(storage, bytes, in, out, 1000));
  CHECK(cub::DeviceScan::InclusiveSum(storage, bytes, in, out, 100)); // expect: copy-size error
}

void sumRows(void *storage, size_t bytes, const float *in, const int *starts) {
  float *sums;
  CHECK(cudaMalloc(&sums, sizeof(float)));
  CHECK(cub::DeviceSegmentedReduce::Sum(storage, bytes, in, sums, 2, starts, starts + 1)); // expect: copy-size error
}

// It keeps only the items that are flagged.
void select(void *storage, size_t bytes, const int *in, const char *flags, int *count) {
  int *kept;
  CHECK(cudaMalloc(&kept, 10 * sizeof(int)));
  CHECK(cub::DeviceSelect::Flagged(storage, bytes, in, flags, kept, count, 1000));
}
