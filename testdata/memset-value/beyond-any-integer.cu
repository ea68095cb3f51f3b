#include <cfloat>

void lowest(double *values) {
  cudaMemset(values, -DBL_MAX, 64 * sizeof(double)); // expect: memset-value error
}
