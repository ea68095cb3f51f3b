#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <vector>

void rank(float *keys, int *onDevice) {
  std::vector<int> order(64);
  thrust::sort_by_key(thrust::device, keys, keys + 64, onDevice);
  thrust::sort_by_key(thrust::device, keys, keys + 64, order.data()); // expect: host-pointer-to-kernel error
}
