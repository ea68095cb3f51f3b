// Host reads of results that nothing has waited for.
#include "../check.cuh"

__global__ void fill(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}

namespace managed_after_a_launch {
float run(int n) {
  float *v;
  CHECK(cudaMallocManaged(&v, n * sizeof(float)));
  fill<<<(n + 255) / 256, 256>>>(v, n);
  CHECK(cudaGetLastError());
  return v[0]; // expect: missing-sync error
}
} // namespace managed_after_a_launch

namespace managed_variable {
__managed__ int hits;
__global__ void count() { atomicAdd(&hits, 1); }
void run() {
  count<<<4, 64>>>();
  std::printf("%d\n", hits); // expect: missing-sync error
  CHECK(cudaDeviceSynchronize());
}
} // namespace managed_variable

namespace pinned_target_of_an_async_copy {
float run(const float *v, int n, cudaStream_t stream) {
  float *host;
  CHECK(cudaMallocHost(&host, n * sizeof(float)));
  CHECK(cudaMemcpyAsync(host, v, n * sizeof(float), cudaMemcpyDeviceToHost, stream));
  float sum = 0.0f;
  for (int i = 0; i < n; ++i)
    sum += host[i]; // expect: missing-sync error
  return sum;
}
} // namespace pinned_target_of_an_async_copy

namespace other_stream_waited_for {
float run(const float *v) {
  cudaStream_t compute;
  CHECK(cudaStreamCreate(&compute));
  cudaStream_t transfer;
  CHECK(cudaStreamCreate(&transfer));
  float *host;
  CHECK(cudaMallocHost(&host, sizeof(float)));
  CHECK(cudaMemcpyAsync(host, v, sizeof(float), cudaMemcpyDeviceToHost, transfer));
  CHECK(cudaStreamSynchronize(compute));
  return *host; // expect: missing-sync error
}
} // namespace other_stream_waited_for

namespace event_recorded_before_the_copy {
float run(const float *v) {
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  cudaEvent_t done;
  CHECK(cudaEventCreate(&done));
  float *host;
  CHECK(cudaMallocHost(&host, sizeof(float)));
  CHECK(cudaEventRecord(done, stream));
  CHECK(cudaMemcpyAsync(host, v, sizeof(float), cudaMemcpyDeviceToHost, stream));
  CHECK(cudaEventSynchronize(done));
  return *host; // expect: missing-sync error
}
} // namespace event_recorded_before_the_copy

namespace only_a_stream_waits {
float run(int n) {
  cudaStream_t first;
  CHECK(cudaStreamCreate(&first));
  cudaStream_t second;
  CHECK(cudaStreamCreate(&second));
  cudaEvent_t done;
  CHECK(cudaEventCreate(&done));
  float *v;
  CHECK(cudaMallocManaged(&v, n * sizeof(float)));
  fill<<<(n + 255) / 256, 256, 0, first>>>(v, n);
  CHECK(cudaEventRecord(done, first));
  CHECK(cudaStreamWaitEvent(second, done));
  return v[0]; // expect: missing-sync error
}
} // namespace only_a_stream_waits

namespace getter_of_a_class {
struct Field {
  float *cells;
  explicit Field(int n) { CHECK(cudaMallocManaged(&cells, n * sizeof(float))); }
  void reset(int n) { fill<<<(n + 255) / 256, 256>>>(cells, n); }
  float at(int i) const {
    return cells[i]; // expect: missing-sync error
  }
};
float run(int n) {
  Field field(n);
  field.reset(n);
  CHECK(cudaDeviceSynchronize());
  field.reset(n);
  return field.at(0);
}
} // namespace getter_of_a_class
