// Memory that is released twice. The mark is on the second release.
#include "../check.cuh"
#include <memory>
#include <stdexcept>

namespace pasted_line {
void run(int n) {
  float *keys;
  CHECK(cudaMalloc(&keys, n * sizeof(float)));
  float *values;
  CHECK(cudaMalloc(&values, n * sizeof(float)));
  CHECK(cudaFree(keys));
  CHECK(cudaFree(keys)); // expect: double-free error
}
} // namespace pasted_line

namespace alias_after_a_bad_swap {
void run(int n) {
  float *current;
  CHECK(cudaMalloc(&current, n * sizeof(float)));
  float *next;
  CHECK(cudaMalloc(&next, n * sizeof(float)));
  current = next;
  CHECK(cudaFree(current));
  CHECK(cudaFree(next)); // expect: double-free error
}
} // namespace alias_after_a_bad_swap

namespace owner_copied {
struct Buffer {
  float *data;
  explicit Buffer(int n) { CHECK(cudaMalloc(&data, n * sizeof(float))); }
  ~Buffer() {
    cudaFree(data); // expect: double-free error
  }
};
void run(int n) {
  Buffer first(n);
  Buffer second = first;
}
} // namespace owner_copied

namespace wrapper_nulls_its_own_copy {
void release(float *p) {
  if (p) CHECK(cudaFreeHost(p)); // expect: double-free error
  p = nullptr;
}
void run(int n) {
  float *v;
  CHECK(cudaMallocHost(&v, n * sizeof(float)));
  release(v);
  release(v);
}
} // namespace wrapper_nulls_its_own_copy

namespace freed_in_each_turn {
void run(int n, cudaStream_t stream) {
  float *scratch;
  CHECK(cudaMallocAsync(&scratch, n * sizeof(float), stream));
  for (int pass = 0; pass < 2; ++pass)
    CHECK(cudaFreeAsync(scratch, stream)); // expect: double-free error
}
} // namespace freed_in_each_turn

namespace freed_before_the_goto {
void run(int n) {
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  if (n < 64) {
    cudaFree(v);
    goto done;
  }
  CHECK(cudaMemset(v, 0, 64 * sizeof(float)));
done:
  cudaFree(v); // expect: double-free warning
}
} // namespace freed_before_the_goto

namespace freed_by_hand_and_by_the_deleter {
struct Release {
  void operator()(float *p) const {
    cudaFree(p); // expect: double-free error
  }
};
void run(int n) {
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  const std::unique_ptr<float, Release> owner(v);
  CHECK(cudaFree(owner.get()));
}
} // namespace freed_by_hand_and_by_the_deleter

namespace freed_again_in_the_handler {
void run(int n) {
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  try {
    CHECK(cudaFree(v));
    if (n % 2) throw std::runtime_error("odd length");
  } catch (const std::runtime_error &) {
    cudaFree(v); // expect: double-free error
  }
}
} // namespace freed_again_in_the_handler
