#include <algorithm>
#include <vector>

struct Array {
  float *data;
  std::vector<long> shape;
};

__global__ void clear(float *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 0.0f; }

void clearRow(const Array &array) {
  const long width = array.shape[array.shape.size() - 1];
  clear<<<std::max(width / 32, 1L), 32>>>(array.data); // expect: incomplete-grid warning
}
