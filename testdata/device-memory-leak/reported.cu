// Device memory that is lost on a path that is not a failed check.
#include "../check.cuh"
#include <memory>
#include <stdexcept>
#include <vector>

__global__ void fill(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}

namespace never_freed {
void run(float *host, int n) {
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float))); // expect: device-memory-leak error
  fill<<<(n + 255) / 256, 256>>>(v, n);
  CHECK(cudaMemcpy(host, v, n * sizeof(float), cudaMemcpyDeviceToHost));
}
} // namespace never_freed

namespace early_return {
void run(int n) {
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float))); // expect: device-memory-leak warning
  if (n < 32) return;
  fill<<<(n + 255) / 256, 256>>>(v, n);
  CHECK(cudaFree(v));
}
} // namespace early_return

namespace only_the_last_turn_is_freed {
void run(int n) {
  float *v = nullptr;
  for (int frame = 0; frame < 100; ++frame) {
    CHECK(cudaMalloc(&v, n * sizeof(float))); // expect: device-memory-leak error
    fill<<<(n + 255) / 256, 256>>>(v, n);
  }
  CHECK(cudaFree(v));
}
} // namespace only_the_last_turn_is_freed

namespace continue_skips_the_free {
void run(int n) {
  for (int frame = 0; frame < 8; ++frame) {
    float *v;
    CHECK(cudaMalloc(&v, n * sizeof(float))); // expect: device-memory-leak error
    if (frame % 2 == 0) continue;
    fill<<<(n + 255) / 256, 256>>>(v, n);
    CHECK(cudaFree(v));
  }
}
} // namespace continue_skips_the_free

namespace overwritten {
void run(int n) {
  float *v;
  CHECK(cudaMalloc(&v, 64 * sizeof(float))); // expect: device-memory-leak error
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  CHECK(cudaFree(v));
}
} // namespace overwritten

namespace destructor_forgets_a_member {
struct Layer {
  float *weights, *bias;
  explicit Layer(int n) {
    CHECK(cudaMalloc(&weights, n * n * sizeof(float)));
    CHECK(cudaMalloc(&bias, n * sizeof(float))); // expect: device-memory-leak error
  }
  ~Layer() { cudaFree(weights); }
};
void run(int n) { Layer layer(n); }
} // namespace destructor_forgets_a_member

namespace case_of_a_switch_returns {
int run(int n, int mode) {
  float *v;
  CHECK(cudaMallocManaged(&v, n * sizeof(float))); // expect: device-memory-leak warning
  switch (mode) {
  case 1: fill<<<(n + 255) / 256, 256>>>(v, n); break;
  case 2: return 2;
  }
  CHECK(cudaFree(v));
  return 0;
}
} // namespace case_of_a_switch_returns

namespace goto_passes_the_free {
void run(int n) {
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float))); // expect: device-memory-leak warning
  if (n % 2) goto done;
  fill<<<(n + 255) / 256, 256>>>(v, n);
  cudaFree(v);
done:
  std::puts("done");
}
} // namespace goto_passes_the_free

namespace nulled_before_the_free {
void run(int n, cudaStream_t stream) {
  float *v;
  CHECK(cudaMallocAsync(&v, n * sizeof(float), stream)); // expect: device-memory-leak error
  fill<<<(n + 255) / 256, 256, 0, stream>>>(v, n);
  v = nullptr;
  CHECK(cudaFreeAsync(v, stream));
}
} // namespace nulled_before_the_free

namespace helper_result_dropped {
template <class T> T *allocate(int n) {
  T *p;
  CHECK(cudaMalloc(&p, n * sizeof(T))); // expect: device-memory-leak error
  return p;
}
void run(int n) { fill<<<(n + 255) / 256, 256>>>(allocate<float>(n), n); }
} // namespace helper_result_dropped

namespace released_from_its_owner {
struct Release {
  void operator()(float *p) const { cudaFree(p); }
};
void run(int n) {
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float))); // expect: device-memory-leak error
  std::unique_ptr<float, Release> owner(v);
  fill<<<(n + 255) / 256, 256>>>(owner.release(), n);
}
} // namespace released_from_its_owner

namespace pitched {
void run(int w, int h) {
  float *image;
  size_t pitch;
  CHECK(cudaMallocPitch(&image, &pitch, w * sizeof(float), h)); // expect: device-memory-leak error
  CHECK(cudaMemset2D(image, pitch, 0, w * sizeof(float), h));
}
} // namespace pitched
