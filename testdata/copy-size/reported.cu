// Copies and memsets of the wrong size.
#include "../check.cuh"
#include <vector>

namespace doubles_into_floats {
void run(const double *host) {
  float *v;
  CHECK(cudaMalloc(&v, 100 * sizeof(float)));
  CHECK(cudaMemcpy(v, host, 100 * sizeof(double), cudaMemcpyHostToDevice)); // expect: copy-size error
}
} // namespace doubles_into_floats

namespace host_end_too_small {
void run(const int *v) {
  int host[8];
  CHECK(cudaMemcpy(host, v, 16 * sizeof(int), cudaMemcpyDeviceToHost)); // expect: copy-size error
}
} // namespace host_end_too_small

namespace size_of_the_pointer {
void run(int n) {
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  CHECK(cudaMemset(v, 0, sizeof(v))); // expect: copy-size error
}
} // namespace size_of_the_pointer

namespace elements_for_bytes {
void run(const float *host, int n) {
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  CHECK(cudaMemcpy(v, host, n, cudaMemcpyHostToDevice)); // expect: copy-size error
}
} // namespace elements_for_bytes

namespace allocation_in_elements {
void run(const float *host, int n) {
  float *v;
  CHECK(cudaMalloc(&v, n));
  CHECK(cudaMemcpy(v, host, n * sizeof(float), cudaMemcpyHostToDevice)); // expect: copy-size warning
}
} // namespace allocation_in_elements

namespace offset_keeps_the_full_length {
void run(cudaStream_t stream) {
  int *v;
  CHECK(cudaMalloc(&v, 512 * sizeof(int)));
  CHECK(cudaMemsetAsync(v + 1, 0, 512 * sizeof(int), stream)); // expect: copy-size error
}
} // namespace offset_keeps_the_full_length

// Four chunks of 256 are 1024 for 1000.
namespace last_chunk {
void run(const float *host) {
  float *v;
  CHECK(cudaMalloc(&v, 1000 * sizeof(float)));
  for (int start = 0; start < 1000; start += 256)
    CHECK(cudaMemcpy(v + start, host + start, 256 * sizeof(float), cudaMemcpyHostToDevice)); // expect: copy-size error
}
} // namespace last_chunk

namespace symbol {
__constant__ float taps[9];
void run() {
  const std::vector<float> host(25);
  CHECK(cudaMemcpyToSymbol(taps, host.data(), host.size() * sizeof(float))); // expect: copy-size error
}
} // namespace symbol

namespace size_applied_twice {
template <class T> void clear(T *v, size_t count) {
  CHECK(cudaMemset(v, 0, count * sizeof(T))); // expect: copy-size error
}
void run() {
  double *v;
  CHECK(cudaMalloc(&v, 64 * sizeof(double)));
  clear(v, 64 * sizeof(double));
}
} // namespace size_applied_twice
