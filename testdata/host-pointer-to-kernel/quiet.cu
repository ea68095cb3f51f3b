// Memory that the device can reach, and host pointers that it never follows.
#include "../check.cuh"
#include <vector>

__global__ void fill(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}

void managed(int n) {
  float *v;
  CHECK(cudaMallocManaged(&v, n * sizeof(float)));
  fill<<<(n + 255) / 256, 256>>>(v, n);
}

void pinned(int n) {
  float *v;
  CHECK(cudaMallocHost(&v, n * sizeof(float)));
  fill<<<(n + 255) / 256, 256>>>(v, n);
}

void mapped(int n) {
  float *host, *alias;
  CHECK(cudaHostAlloc(&host, n * sizeof(float), cudaHostAllocMapped));
  CHECK(cudaHostGetDevicePointer(&alias, host, 0));
  fill<<<(n + 255) / 256, 256>>>(alias, n);
}

void registered(int n) {
  std::vector<float> values(n);
  CHECK(cudaHostRegister(values.data(), n * sizeof(float), cudaHostRegisterDefault));
  fill<<<(n + 255) / 256, 256>>>(values.data(), n);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaHostUnregister(values.data()));
}

void namedLikeAHostPointer(float *h_values, int n) { fill<<<(n + 255) / 256, 256>>>(h_values, n); }

namespace host_member_untouched {
struct Mirrored { float *host, *device; };
__global__ void clear(Mirrored pair) { pair.device[threadIdx.x] = 0.0f; }
void run() {
  Mirrored pair{new float[32], nullptr};
  CHECK(cudaMalloc(&pair.device, 32 * sizeof(float)));
  clear<<<1, 32>>>(pair);
}
} // namespace host_member_untouched

namespace member_patched_on_the_device {
struct Mesh { float *areas; };
__global__ void clear(Mesh *mesh) { mesh->areas[threadIdx.x] = 0.0f; }
void run() {
  Mesh mesh{new float[32]};
  Mesh *copy;
  CHECK(cudaMalloc(&copy, sizeof(Mesh)));
  float *areas;
  CHECK(cudaMalloc(&areas, 32 * sizeof(float)));
  CHECK(cudaMemcpy(copy, &mesh, sizeof mesh, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(&copy->areas, &areas, sizeof areas, cudaMemcpyHostToDevice));
  clear<<<1, 32>>>(copy);
}
} // namespace member_patched_on_the_device

namespace optional_argument {
__global__ void shift(float *v, const float *bias, bool biased) {
  if (bias) v[threadIdx.x] += bias[threadIdx.x];
  if (biased) v[threadIdx.x] += bias[0];
}
void run(float *v) { shift<<<1, 32>>>(v, nullptr, false); }
} // namespace optional_argument

namespace symbols {
__device__ float table[128];
__managed__ float common[128];
void run() {
  float *address;
  CHECK(cudaGetSymbolAddress(reinterpret_cast<void **>(&address), table));
  fill<<<1, 128>>>(address, 128);
  fill<<<1, 128>>>(common, 128);
}
} // namespace symbols

namespace managed_however_it_is_spelled {
#define UNIFIED __managed__
UNIFIED float byMacro[128];
__managed__ float first[128] = {1, 2}, second[128];
void run() {
  fill<<<1, 128>>>(byMacro, 128);
  fill<<<1, 128>>>(second, 128);
}
} // namespace managed_however_it_is_spelled

namespace array_passed_by_value {
struct Taps { float weights[4]; };
__device__ float weigh(const Taps &taps, int at) { return taps.weights[at % 4]; }
__global__ void apply(float *v, Taps taps) { v[threadIdx.x] *= weigh(taps, threadIdx.x); }
void run(float *v) { apply<<<1, 32>>>(v, Taps{{1, 2, 3, 4}}); }
} // namespace array_passed_by_value

namespace lambda_copies_the_object {
template <class F> __global__ void forEach(F body) { body(threadIdx.x); }
struct Heater {
  float *cells;
  float step;
  void advance() { forEach<<<1, 32>>>([*this] __device__(int i) { cells[i] += step; }); }
};
void run(float *cells) { Heater{cells, 0.5f}.advance(); }
} // namespace lambda_copies_the_object

namespace set_by_unknown_code {
void acquire(float **buffer, int n);
void run(int n) {
  float *v = nullptr;
  acquire(&v, n);
  fill<<<(n + 255) / 256, 256>>>(v, n);
}
} // namespace set_by_unknown_code

namespace one_flag_chooses_both {
void run(int n, bool onDevice) {
  float *v;
  if (onDevice) CHECK(cudaMalloc(&v, n * sizeof(float)));
  else v = new float[n];
  if (onDevice) fill<<<(n + 255) / 256, 256>>>(v, n);
  else v[0] = 1.0f;
}
} // namespace one_flag_chooses_both

namespace managed_by_operator_new {
struct Counter {
  int value;
  void *operator new(size_t bytes) {
    void *p;
    CHECK(cudaMallocManaged(&p, bytes));
    return p;
  }
};
__global__ void count(Counter *counter) { atomicAdd(&counter->value, 1); }
void run() { count<<<1, 32>>>(new Counter{0}); }
} // namespace managed_by_operator_new
