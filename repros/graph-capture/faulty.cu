// The host waits for a stream whose work is only being recorded.
// outcome: plain, exit 1: cudaStreamSynchronize\(stream\) returned error 900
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
  CHECK(cudaStreamSynchronize(stream));
  replayThrice(stream);
  return verifyAndFree(values, n, 3);
}

// The launch names no stream, so it runs once, at once, and the graph stays empty.
// outcome: plain default-stream, exit 2: values are wrong \(1 instead of 3
int recordStep() {
  int *values = filledOnDevice(n, 0);
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  step<<<1, n>>>(values);
  CHECK(cudaGetLastError());
  replayThrice(stream);
  return verifyAndFree(values, n, 3);
}

// A second stream joins the capture, and the first one never waits for it.
// outcome: plain unjoined-stream, exit 1: returned error 904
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
  replayThrice(stream);
  CHECK(cudaEventDestroy(event));
  CHECK(cudaStreamDestroy(side));
  return verifyAndFree(values, n, 3);
}

int main(int argc, char **argv) {
  if (argc == 1)
    return waitForStep();
  if (strcmp(argv[1], "default-stream") == 0)
    return recordStep();
  if (strcmp(argv[1], "unjoined-stream") == 0)
    return forkStep();
  return unknownMode(argv[1]);
}
