// The first stream of the table is captured, and the others fork from it and join it again.
#include "../check.cuh"
#include <vector>

__global__ void step() {}
cudaGraph_t fanOut(int width, int streamCount, cudaEvent_t *events) {
  std::vector<cudaStream_t> streams(streamCount);
  for (int i = 0; i < width; i++)
    CHECK(cudaStreamCreate(&streams[i]));
  cudaGraph_t graph;
  CHECK(cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal));
  CHECK(cudaEventRecord(events[0], streams[0]));
  for (int i = 1; i < width; i++)
    CHECK(cudaStreamWaitEvent(streams[i], events[0]));
  for (int i = 0; i < width; i++)
    step<<<1, 1, 0, streams[i]>>>();
  for (int i = 1; i < width; i++) {
    CHECK(cudaEventRecord(events[0], streams[i]));
    CHECK(cudaStreamWaitEvent(streams[0], events[0]));
  }
  CHECK(cudaStreamEndCapture(streams[0], &graph));
  CHECK(cudaGetLastError());
  for (int i = 0; i < width; i++)
    CHECK(cudaStreamDestroy(streams[i]));
  return graph;
}
