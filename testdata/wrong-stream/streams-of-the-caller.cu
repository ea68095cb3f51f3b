#include "../check.cuh"

#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

__global__ void produce(int *value) { *value = 1; }
__global__ void consume(const int *value, int *out) { *out = *value; }

void allocateAside(cudaStream_t given) {
  cudaStream_t aside;
  int *value;
  CHECK(cudaStreamCreateWithFlags(&aside, cudaStreamNonBlocking));
  CHECK(cudaMallocAsync(&value, sizeof(int), aside));
  produce<<<1, 1, 0, given>>>(value); // expect: wrong-stream warning
}

// They may well be one stream.
void useTwo(int *value, int *out, cudaStream_t first, cudaStream_t second) {
  produce<<<1, 1, 0, first>>>(value);
  consume<<<1, 1, 0, second>>>(value, out);
}

struct Stages {
  cudaStream_t first, second;
  cudaEvent_t ready;
};

void recordTooEarly(const Stages &stages, int *value, int *out) {
  CHECK(cudaEventRecord(stages.ready, stages.first));
  produce<<<1, 1, 0, stages.first>>>(value);
  CHECK(cudaStreamWaitEvent(stages.second, stages.ready));
  consume<<<1, 1, 0, stages.second>>>(value, out); // expect: wrong-stream warning
}

void recordInTime(const Stages &stages, int *value, int *out) {
  produce<<<1, 1, 0, stages.first>>>(value);
  CHECK(cudaEventRecord(stages.ready, stages.first));
  CHECK(cudaStreamWaitEvent(stages.second, stages.ready));
  consume<<<1, 1, 0, stages.second>>>(value, out);
}

int reduce(int *value) {
  cudaStream_t own;
  CHECK(cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking));
  produce<<<1, 1, 0, own>>>(value);
  const int inStream = thrust::reduce(thrust::cuda::par.on(own), value, value + 1);
  produce<<<1, 1, 0, own>>>(value);
  return inStream + thrust::reduce(thrust::device, value, value + 1); // expect: wrong-stream error
}
