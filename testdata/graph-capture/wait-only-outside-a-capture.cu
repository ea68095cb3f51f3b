#include "../check.cuh"

void waitUnlessCaptured(cudaStream_t stream) {
  cudaStreamCaptureStatus status;
  CHECK(cudaStreamIsCapturing(stream, &status));
  if (status == cudaStreamCaptureStatusNone)
    CHECK(cudaStreamSynchronize(stream));
}

void record(cudaStream_t stream, cudaGraph_t *graph) {
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  waitUnlessCaptured(stream);
  CHECK(cudaStreamSynchronize(stream)); // expect: graph-capture error
  CHECK(cudaStreamEndCapture(stream, graph));
}
