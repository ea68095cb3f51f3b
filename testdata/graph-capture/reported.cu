#include "../check.cuh"

__global__ void step(float *state) { state[threadIdx.x] += 1; }

void waitsInside(float *state, cudaGraph_t *graph) {
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  step<<<1, 32, 0, stream>>>(state);
  CHECK(cudaStreamSynchronize(stream)); // expect: graph-capture error
  CHECK(cudaStreamEndCapture(stream, graph));
}

void escapes(float *state, cudaGraph_t *graph) {
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  step<<<1, 32, 0, stream>>>(state);
  step<<<1, 32>>>(state); // expect: graph-capture error
  CHECK(cudaStreamEndCapture(stream, graph));
}

void neverJoins(float *left, float *right, cudaGraph_t *graph) {
  cudaStream_t trunk, branch;
  cudaEvent_t fork;
  CHECK(cudaStreamCreate(&trunk));
  CHECK(cudaStreamCreate(&branch));
  CHECK(cudaEventCreate(&fork));
  CHECK(cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal));
  CHECK(cudaEventRecord(fork, trunk));
  CHECK(cudaStreamWaitEvent(branch, fork)); // expect: graph-capture error
  step<<<1, 32, 0, trunk>>>(left);
  step<<<1, 32, 0, branch>>>(right);
  CHECK(cudaStreamEndCapture(trunk, graph));
}

void freesTooSoon() {
  float *state;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t ready;
  CHECK(cudaMalloc(&state, 32 * sizeof(float)));
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  step<<<1, 32, 0, stream>>>(state);
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphInstantiate(&ready, graph, 0));
  CHECK(cudaFree(state));
  CHECK(cudaGraphLaunch(ready, stream)); // expect: graph-capture error
}
