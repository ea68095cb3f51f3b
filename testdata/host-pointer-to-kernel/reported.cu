// Kernels that dereference pageable host memory, or a pointer that was never set.
#include "../check.cuh"
#include <memory>
#include <vector>

__global__ void fill(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}

namespace host_twin_passed {
__global__ void copy(float *out, const float *in, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i];
}
void run(int n) {
  float *host = static_cast<float *>(std::calloc(n, sizeof(float)));
  float *in;
  CHECK(cudaMalloc(&in, n * sizeof(float)));
  float *out;
  CHECK(cudaMalloc(&out, n * sizeof(float)));
  CHECK(cudaMemcpy(in, host, n * sizeof(float), cudaMemcpyHostToDevice));
  copy<<<(n + 255) / 256, 256>>>(out, host, n); // expect: host-pointer-to-kernel error
}
} // namespace host_twin_passed

namespace new_behind_a_unique_ptr {
void run(int n) {
  const std::unique_ptr<float[]> values(new float[n]);
  fill<<<(n + 255) / 256, 256>>>(values.get(), n); // expect: host-pointer-to-kernel error
}
} // namespace new_behind_a_unique_ptr

namespace address_of_a_local_result {
__global__ void count(int *total) { atomicAdd(total, 1); }
int run() {
  int total = 0;
  count<<<4, 64>>>(&total); // expect: host-pointer-to-kernel error
  CHECK(cudaDeviceSynchronize());
  return total;
}
} // namespace address_of_a_local_result

namespace vector_through_a_launcher {
template <class T> void launch(T *values, int n) {
  fill<<<(n + 255) / 256, 256>>>(values, n); // expect: host-pointer-to-kernel error
}
void run(int n) {
  std::vector<float> values(n + 1);
  launch(&values[1], n);
}
} // namespace vector_through_a_launcher

namespace shallow_copy_of_a_struct {
struct Mesh { float *areas; int faces; };
__global__ void clear(Mesh *mesh) {
  if (threadIdx.x < mesh->faces) mesh->areas[threadIdx.x] = 0.0f;
}
void run() {
  Mesh mesh{new float[64], 64};
  Mesh *copy;
  CHECK(cudaMalloc(&copy, sizeof(Mesh)));
  CHECK(cudaMemcpy(copy, &mesh, sizeof mesh, cudaMemcpyHostToDevice));
  clear<<<1, 64>>>(copy); // expect: host-pointer-to-kernel error
}
} // namespace shallow_copy_of_a_struct

namespace table_of_host_rows {
__global__ void clear(float **rows) { rows[blockIdx.x][threadIdx.x] = 0.0f; }
void run() {
  float *rows[4];
  for (int r = 0; r < 4; ++r) rows[r] = static_cast<float *>(std::malloc(32 * sizeof(float)));
  float **table;
  CHECK(cudaMalloc(&table, sizeof rows));
  CHECK(cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice));
  clear<<<4, 32>>>(table); // expect: host-pointer-to-kernel error
}
} // namespace table_of_host_rows

namespace host_table_of_device_rows {
__global__ void clear(float **rows) { rows[blockIdx.x][threadIdx.x] = 0.0f; }
void run() {
  float *rows[2];
  CHECK(cudaMalloc(&rows[0], 32 * sizeof(float)));
  CHECK(cudaMalloc(&rows[1], 32 * sizeof(float)));
  clear<<<2, 32>>>(rows); // expect: host-pointer-to-kernel error
}
} // namespace host_table_of_device_rows

namespace reference_parameter {
struct Settings { float gain; };
__global__ void amplify(float *v, const Settings &settings) { v[threadIdx.x] *= settings.gain; }
void run(float *v) {
  const Settings settings{2.0f};
  amplify<<<1, 32>>>(v, settings); // expect: host-pointer-to-kernel error
}
} // namespace reference_parameter

namespace lambda_captures_this {
template <class F> __global__ void forEach(F body) { body(threadIdx.x); }
struct Heater {
  float *cells;
  float step;
  void advance() {
    forEach<<<1, 32>>>([this] __device__(int i) { cells[i] += step; }); // expect: host-pointer-to-kernel error
  }
};
void run(float *cells) {
  Heater heater{cells, 0.5f};
  heater.advance();
}
} // namespace lambda_captures_this

namespace symbol_address_taken_on_the_host {
__device__ float table[128];
void run() {
  fill<<<1, 128>>>(table, 128); // expect: host-pointer-to-kernel error
}
} // namespace symbol_address_taken_on_the_host

namespace allocator_takes_the_pointer_by_value {
void allocate(float *p, int n) { CHECK(cudaMalloc(&p, n * sizeof(float))); }
void run(int n) {
  float *v = nullptr;
  allocate(v, n);
  fill<<<(n + 255) / 256, 256>>>(v, n); // expect: host-pointer-to-kernel error
}
} // namespace allocator_takes_the_pointer_by_value

namespace never_allocated {
void run(int n) {
  float *v;
  fill<<<(n + 255) / 256, 256>>>(v, n); // expect: host-pointer-to-kernel error
}
} // namespace never_allocated

namespace managed_struct_with_a_host_member {
struct Signal { float *samples; };
__global__ void clear(Signal *signal) { signal->samples[threadIdx.x] = 0.0f; }
void run() {
  Signal *signal;
  CHECK(cudaMallocManaged(&signal, sizeof(Signal)));
  signal->samples = new float[32];
  clear<<<1, 32>>>(signal); // expect: host-pointer-to-kernel error
}
} // namespace managed_struct_with_a_host_member

namespace managed_only_in_a_comment {
// This one is not __managed__.
float plain[128];
void run() {
  fill<<<1, 128>>>(plain, 128); // expect: host-pointer-to-kernel error
}
} // namespace managed_only_in_a_comment

namespace launched_by_the_api {
float history[256];
void run() {
  float *v = history;
  int n = 256;
  void *args[] = {&v, &n};
  CHECK(cudaLaunchKernel((void *)fill, dim3(1), dim3(256), args, 0, nullptr)); // expect: host-pointer-to-kernel error
}
} // namespace launched_by_the_api
