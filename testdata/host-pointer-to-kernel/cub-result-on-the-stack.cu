#include <cub/cub.cuh>

int sum(void *storage, size_t bytes, const int *values, int *onDevice, int n) {
  int total = 0;
  cub::DeviceReduce::Sum(storage, bytes, values, onDevice, n);
  cub::DeviceReduce::Sum(storage, bytes, values, &total, n); // expect: host-pointer-to-kernel error
  return total;
}
