// Memsets that cannot store the value that they name.
#include "../check.cuh"
#include <cfloat>
#include <climits>

namespace float_one {
void run(float *v, int n) {
  CHECK(cudaMemset(v, 1.0f, n * sizeof(float))); // expect: memset-value error
}
} // namespace float_one

namespace wider_than_a_byte {
void run(int *distances, int n) {
  CHECK(cudaMemset(distances, 1000000, n * sizeof(int))); // expect: memset-value error
}
} // namespace wider_than_a_byte

namespace int_max_becomes_minus_one {
void run(int *best, int n, cudaStream_t stream) {
  CHECK(cudaMemsetAsync(best, INT_MAX, n * sizeof(int), stream)); // expect: memset-value error
}
} // namespace int_max_becomes_minus_one

namespace value_and_count_swapped {
void run(float *v, int n) {
  CHECK(cudaMemset(v, n * sizeof(float), 0)); // expect: memset-value error
}
} // namespace value_and_count_swapped

namespace through_a_template {
template <class T> void fillWith(T *v, T value, int n) {
  CHECK(cudaMemset(v, value, n * sizeof(T))); // expect: memset-value error
}
void run(double *v, int n) { fillWith(v, 0.5, n); }
} // namespace through_a_template

namespace pitched {
void run(unsigned short *depth, size_t pitch, int w, int h) {
  constexpr int kFar = 4000;
  CHECK(cudaMemset2D(depth, pitch, kFar, w * sizeof(*depth), h)); // expect: memset-value error
}
} // namespace pitched
