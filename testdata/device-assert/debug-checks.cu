// Correct: these asserts state what the code itself ensures, and a release build loses nothing.
#include <cassert>
#include <climits>

__device__ float invert(float value) {
  assert(value != 0.0f);
  return 1.0f / value;
}

__device__ float lane(const float *row, int k) {
  assert(k < 4);
  return row[k];
}

__global__ void blend(float *out, const float *rows, int width, int mode) {
  const float weight = 1.0f / (1.0f + expf(rows[0]));
  assert(weight >= 0.0f && weight <= 1.0f);
  const int row = blockIdx.x;
  assert(row <= INT_MAX / width);
  float sum = 0.0f;
  for (int k = 0; k < 4; ++k) sum += lane(rows + row * width, k);
  switch (mode) {
  case 0: out[row] = sum * weight; break;
  case 1: out[row] = invert(1.0f + sum * sum); break;
  default: assert(false);
  }
}
