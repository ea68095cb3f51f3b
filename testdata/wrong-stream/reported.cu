// Work on streams that nothing orders, and work that ignores the stream that it was given.
#include "../check.cuh"

__global__ void fill(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}

__global__ void twice(float *data, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] *= 2.0f;
}

namespace upload_and_kernel_on_two_streams {
void run(int n) {
  cudaStream_t transfer;
  CHECK(cudaStreamCreate(&transfer));
  cudaStream_t compute;
  CHECK(cudaStreamCreate(&compute));
  float *host;
  CHECK(cudaMallocHost(&host, n * sizeof(float)));
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  CHECK(cudaMemcpyAsync(v, host, n * sizeof(float), cudaMemcpyHostToDevice, transfer));
  twice<<<(n + 255) / 256, 256, 0, compute>>>(v, n); // expect: wrong-stream error
}
} // namespace upload_and_kernel_on_two_streams

namespace blocking_copy_beside_a_non_blocking_stream {
void run(float *host, int n) {
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  fill<<<(n + 255) / 256, 256, 0, stream>>>(v, n);
  CHECK(cudaMemcpy(host, v, n * sizeof(float), cudaMemcpyDeviceToHost)); // expect: wrong-stream error
}
} // namespace blocking_copy_beside_a_non_blocking_stream

namespace event_recorded_too_early {
void run(int n) {
  cudaStream_t producer;
  CHECK(cudaStreamCreate(&producer));
  cudaStream_t consumer;
  CHECK(cudaStreamCreate(&consumer));
  cudaEvent_t ready;
  CHECK(cudaEventCreate(&ready));
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  CHECK(cudaEventRecord(ready, producer));
  fill<<<(n + 255) / 256, 256, 0, producer>>>(v, n);
  CHECK(cudaStreamWaitEvent(consumer, ready));
  twice<<<(n + 255) / 256, 256, 0, consumer>>>(v, n); // expect: wrong-stream error
}
} // namespace event_recorded_too_early

namespace producer_waits_for_itself {
void run(int n) {
  cudaStream_t producer;
  CHECK(cudaStreamCreate(&producer));
  cudaStream_t consumer;
  CHECK(cudaStreamCreate(&consumer));
  cudaEvent_t ready;
  CHECK(cudaEventCreate(&ready));
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  fill<<<(n + 255) / 256, 256, 0, producer>>>(v, n);
  CHECK(cudaEventRecord(ready, producer));
  CHECK(cudaStreamWaitEvent(producer, ready));
  CHECK(cudaMemsetAsync(v, 0, n * sizeof(float), consumer)); // expect: wrong-stream error
}
} // namespace producer_waits_for_itself

namespace one_scratch_buffer_for_all_streams {
void run(const float *host) {
  cudaStream_t streams[2];
  for (int s = 0; s < 2; ++s) CHECK(cudaStreamCreate(&streams[s]));
  float *scratch;
  CHECK(cudaMalloc(&scratch, 256 * sizeof(float)));
  for (int s = 0; s < 2; ++s)
    CHECK(cudaMemcpyAsync(scratch, host + s * 256, 256 * sizeof(float), cudaMemcpyHostToDevice, streams[s])); // expect: wrong-stream error
}
} // namespace one_scratch_buffer_for_all_streams

namespace launch_ignores_the_given_stream {
void run(float *v, int n, cudaStream_t stream) {
  fill<<<(n + 255) / 256, 256>>>(v, n); // expect: wrong-stream warning
}
} // namespace launch_ignores_the_given_stream

namespace async_call_without_its_stream {
void run(float *a, float *b, int n, cudaStream_t stream) {
  fill<<<(n + 255) / 256, 256, 0, stream>>>(a, n);
  CHECK(cudaMemsetAsync(b, 0, n * sizeof(float))); // expect: wrong-stream warning
}
} // namespace async_call_without_its_stream
