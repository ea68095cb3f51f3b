#include "../check.cuh"

__global__ void step(float *state) { state[threadIdx.x] += 1; }

void forksAndJoins(float *left, float *right, cudaGraph_t *graph) {
  cudaStream_t trunk, branch;
  cudaEvent_t fork, join;
  CHECK(cudaStreamCreate(&trunk));
  CHECK(cudaStreamCreate(&branch));
  CHECK(cudaEventCreate(&fork));
  CHECK(cudaEventCreate(&join));
  CHECK(cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal));
  CHECK(cudaEventRecord(fork, trunk));
  CHECK(cudaStreamWaitEvent(branch, fork));
  step<<<1, 32, 0, trunk>>>(left);
  step<<<1, 32, 0, branch>>>(right);
  CHECK(cudaEventRecord(join, branch));
  CHECK(cudaStreamWaitEvent(trunk, join));
  CHECK(cudaStreamEndCapture(trunk, graph));
  CHECK(cudaStreamSynchronize(trunk));
}
