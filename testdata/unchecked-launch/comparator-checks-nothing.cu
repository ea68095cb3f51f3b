// A callback may check the launch only if its body can.
#include "../check.cuh"
#include <algorithm>
__global__ void tick() {}

void sorts(int *values) {
  tick<<<1, 1>>>(); // expect: unchecked-launch warning
  std::sort(values, values + 8, [](int left, int right) { return left > right; });
}

void checks(int *values) {
  tick<<<1, 1>>>();
  std::for_each(values, values + 8, [](int) { CHECK(cudaGetLastError()); });
}
