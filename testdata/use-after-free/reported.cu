// Launches, copies and accesses that use freed memory.
#include "../check.cuh"
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

__global__ void fill(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}

namespace download_after_clean_up {
void run(float *host, int n) {
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  fill<<<(n + 255) / 256, 256>>>(v, n);
  CHECK(cudaFree(v));
  CHECK(cudaMemcpy(host, v, n * sizeof(float), cudaMemcpyDeviceToHost)); // expect: use-after-free error
}
} // namespace download_after_clean_up

namespace next_turn_of_the_loop {
void run(int n) {
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  for (int epoch = 0; epoch < 10; ++epoch) {
    fill<<<(n + 255) / 256, 256>>>(v, n); // expect: use-after-free error
    CHECK(cudaFree(v));
  }
}
} // namespace next_turn_of_the_loop

namespace slice_of_a_freed_arena {
void run(int n) {
  float *arena;
  CHECK(cudaMalloc(&arena, 2 * n * sizeof(float)));
  float *second = arena + n;
  CHECK(cudaFree(arena));
  fill<<<(n + 255) / 256, 256>>>(second, n); // expect: use-after-free error
}
} // namespace slice_of_a_freed_arena

namespace owner_passed_by_value {
struct Buffer {
  float *data;
  explicit Buffer(int n) { CHECK(cudaMalloc(&data, n * sizeof(float))); }
  ~Buffer() { cudaFree(data); }
};
void describe(Buffer buffer) { std::printf("%p\n", static_cast<void *>(buffer.data)); }
void run(int n) {
  Buffer buffer(n);
  describe(buffer);
  fill<<<(n + 255) / 256, 256>>>(buffer.data, n); // expect: use-after-free error
}
} // namespace owner_passed_by_value

namespace pointer_from_a_temporary {
struct Release {
  void operator()(float *p) const { cudaFree(p); }
};
std::unique_ptr<float, Release> allocate(int n) {
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  return std::unique_ptr<float, Release>(v);
}
void run(int n) {
  float *v = allocate(n).get();
  fill<<<(n + 255) / 256, 256>>>(v, n); // expect: use-after-free error
}
} // namespace pointer_from_a_temporary

namespace pointer_kept_across_a_resize {
struct Workspace {
  float *data = nullptr;
  int capacity = 0;
  float *reserve(int n) {
    if (n > capacity) {
      CHECK(cudaFree(data));
      CHECK(cudaMalloc(&data, n * sizeof(float)));
      capacity = n;
    }
    return data;
  }
};
void run() {
  Workspace workspace;
  float *small = workspace.reserve(128);
  workspace.reserve(4096);
  fill<<<1, 128>>>(small, 128); // expect: use-after-free error
}
} // namespace pointer_kept_across_a_resize

namespace reallocated_in_a_copy_of_the_pointer {
void grow(float *v, int n) {
  CHECK(cudaFree(v));
  CHECK(cudaMalloc(&v, n * sizeof(float)));
}
void run(int n) {
  float *v;
  CHECK(cudaMalloc(&v, 16 * sizeof(float)));
  grow(v, n);
  CHECK(cudaMemset(v, 0, n * sizeof(float))); // expect: use-after-free error
}
} // namespace reallocated_in_a_copy_of_the_pointer

namespace pinned_result_read_late {
float run(const float *v) {
  float *result;
  CHECK(cudaMallocHost(&result, sizeof(float)));
  CHECK(cudaMemcpy(result, v, sizeof(float), cudaMemcpyDeviceToHost));
  CHECK(cudaFreeHost(result));
  return *result; // expect: use-after-free error
}
} // namespace pinned_result_read_late

namespace free_queued_before_the_work {
void run(int n, cudaStream_t stream) {
  float *scratch;
  CHECK(cudaMallocAsync(&scratch, n * sizeof(float), stream));
  CHECK(cudaFreeAsync(scratch, stream));
  fill<<<(n + 255) / 256, 256, 0, stream>>>(scratch, n); // expect: use-after-free error
}
} // namespace free_queued_before_the_work

namespace member_of_an_uploaded_struct {
struct Grid { float *cells; };
__global__ void clear(Grid *grid) { grid->cells[threadIdx.x] = 0.0f; }
void run() {
  Grid grid;
  CHECK(cudaMalloc(&grid.cells, 32 * sizeof(float)));
  Grid *copy;
  CHECK(cudaMalloc(&copy, sizeof(Grid)));
  CHECK(cudaMemcpy(copy, &grid, sizeof grid, cudaMemcpyHostToDevice));
  CHECK(cudaFree(grid.cells));
  clear<<<1, 32>>>(copy); // expect: use-after-free error
}
} // namespace member_of_an_uploaded_struct

namespace wrong_one_freed_after_a_swap {
void run(int n) {
  float *front;
  CHECK(cudaMalloc(&front, n * sizeof(float)));
  float *back;
  CHECK(cudaMalloc(&back, n * sizeof(float)));
  float *result = back;
  std::swap(front, back);
  CHECK(cudaFree(front));
  fill<<<(n + 255) / 256, 256>>>(result, n); // expect: use-after-free error
}
} // namespace wrong_one_freed_after_a_swap

namespace move_that_leaves_the_source_set {
struct Buffer {
  float *data;
  explicit Buffer(int n) { CHECK(cudaMalloc(&data, n * sizeof(float))); }
  Buffer(Buffer &&other) : data(other.data) {}
  ~Buffer() { cudaFree(data); }
};
Buffer make(int n) {
  Buffer local(n);
  return Buffer(std::move(local));
}
void run(int n) {
  const Buffer buffer = make(n);
  fill<<<(n + 255) / 256, 256>>>(buffer.data, n); // expect: use-after-free error
}
} // namespace move_that_leaves_the_source_set

namespace freed_for_one_mode {
void run(int n, int mode) {
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  switch (mode) {
  case 2: CHECK(cudaFree(v)); break;
  default: break;
  }
  fill<<<(n + 255) / 256, 256>>>(v, n); // expect: use-after-free warning
}
} // namespace freed_for_one_mode
