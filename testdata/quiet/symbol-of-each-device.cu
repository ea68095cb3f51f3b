// Each device has a copy of its own, and a graph reads the count when it is launched.
#include "../check.cuh"

__constant__ int count;

__global__ void clear(float *values) {
  if (threadIdx.x < count) values[threadIdx.x] = 0;
}

void onTwoDevices() {
  const int counts[2] = {50, 100};
  float *values[2];
  for (int device = 0; device < 2; ++device) {
    CHECK(cudaSetDevice(device));
    CHECK(cudaMalloc(&values[device], counts[device] * sizeof(float)));
    CHECK(cudaMemcpyToSymbol(count, &counts[device], sizeof(int)));
  }
  for (int device = 0; device < 2; ++device) {
    CHECK(cudaSetDevice(device));
    clear<<<1, 128>>>(values[device]);
    CHECK(cudaGetLastError());
    CHECK(cudaFree(values[device]));
  }
}

void inAGraph(cudaStream_t stream, cudaGraph_t *graph, float **values) {
  const int before = 128, after = 100;
  CHECK(cudaMalloc(values, after * sizeof(float)));
  CHECK(cudaMemcpyToSymbol(count, &before, sizeof(int)));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  clear<<<1, 128, 0, stream>>>(*values);
  CHECK(cudaGetLastError());
  CHECK(cudaStreamEndCapture(stream, graph));
  CHECK(cudaMemcpyToSymbol(count, &after, sizeof(int)));
}
