// Captures the damping of two independent fields as parallel branches of one graph.
#include "../check.cuh"

__global__ void damp(float *field, size_t n, float factor) {
  const size_t stride = size_t{gridDim.x} * blockDim.x;
  for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < n; i += stride) field[i] *= factor;
}

// The two fields are distinct buffers of n floats. The caller destroys the graph.
cudaGraph_t capture_damping(float *d_velocity, float *d_pressure, size_t n) {
  cudaStream_t origin, side;
  CHECK(cudaStreamCreateWithFlags(&origin, cudaStreamNonBlocking));
  CHECK(cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking));
  cudaEvent_t forked, joined;
  CHECK(cudaEventCreateWithFlags(&forked, cudaEventDisableTiming));
  CHECK(cudaEventCreateWithFlags(&joined, cudaEventDisableTiming));

  cudaGraph_t graph;
  CHECK(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal));
  CHECK(cudaEventRecord(forked, origin));
  CHECK(cudaStreamWaitEvent(side, forked, 0));
  damp<<<120, 256, 0, origin>>>(d_velocity, n, 0.98f);
  CHECK(cudaGetLastError());
  damp<<<120, 256, 0, side>>>(d_pressure, n, 0.95f);
  CHECK(cudaGetLastError());
  CHECK(cudaEventRecord(joined, side));
  CHECK(cudaStreamWaitEvent(origin, joined, 0));
  CHECK(cudaStreamEndCapture(origin, &graph));

  CHECK(cudaEventDestroy(joined));
  CHECK(cudaEventDestroy(forked));
  CHECK(cudaStreamDestroy(side));
  CHECK(cudaStreamDestroy(origin));
  return graph;
}
