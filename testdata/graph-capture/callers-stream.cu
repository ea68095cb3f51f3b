__global__ void mark(float *out) { out[0] = 1; }

void record(float *out, cudaStream_t stream, cudaGraph_t *graph) {
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  mark<<<1, 1, 0, stream>>>(out);
  mark<<<1, 1>>>(out); // expect: graph-capture error
  cudaStreamEndCapture(stream, graph);
}
