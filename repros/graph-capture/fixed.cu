// The host waits only after the graph is launched.
#include "../repro.cuh"

constexpr int n = 256;

__global__ void step(int *values) { values[threadIdx.x] += 1; }

/// Ends the stream's capture, launches the graph three times and destroys both.
void replayThrice(cudaStream_t stream) {
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphInstantiate(&executable, graph, 0));
  for (int launch = 0; launch < 3; ++launch)
    CHECK(cudaGraphLaunch(executable, stream));
  CHECK(cudaStreamSynchronize(stream));
  CHECK(cudaGraphExecDestroy(executable));
  CHECK(cudaGraphDestroy(graph));
  CHECK(cudaStreamDestroy(stream));
}

int waitForStep() {
  int *values = filledOnDevice(n, 0);
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  step<<<1, n, 0, stream>>>(values);
  CHECK(cudaGetLastError());
  replayThrice(stream);
  return verifyAndFree(values, n, 3);
}

// The launch names the captured stream.
int recordStep() {
  int *values = filledOnDevice(n, 0);
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  step<<<1, n, 0, stream>>>(values);
  CHECK(cudaGetLastError());
  replayThrice(stream);
  return verifyAndFree(values, n, 3);
}

// The captured stream waits for the second one.
int forkStep() {
  int *values = filledOnDevice(n, 0);
  cudaStream_t stream, side;
  cudaEvent_t event;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaStreamCreate(&side));
  CHECK(cudaEventCreate(&event));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  CHECK(cudaEventRecord(event, stream));
  CHECK(cudaStreamWaitEvent(side, event));
  step<<<1, n, 0, side>>>(values);
  CHECK(cudaGetLastError());
  CHECK(cudaEventRecord(event, side));
  CHECK(cudaStreamWaitEvent(stream, event));
  replayThrice(stream);
  CHECK(cudaEventDestroy(event));
  CHECK(cudaStreamDestroy(side));
  return verifyAndFree(values, n, 3);
}

int main() { return waitForStep() || recordStep() || forkStep() ? 2 : 0; }
