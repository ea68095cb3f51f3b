__global__ void decay(float *scores) { scores[threadIdx.x] *= 0.5f; }

class Stale {
public:
  ~Stale() { cudaGraphExecDestroy(step); }
  void reserve(size_t bytes) {
    cudaFree(scores); // expect: graph-capture warning
    cudaMalloc(&scores, bytes);
  }
  void tick(cudaStream_t stream) {
    if (!step) {
      cudaGraph_t graph;
      cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
      decay<<<1, 32, 0, stream>>>(scores);
      cudaStreamEndCapture(stream, &graph);
      cudaGraphInstantiate(&step, graph, 0);
      cudaGraphDestroy(graph);
    }
    cudaGraphLaunch(step, stream);
  }

private:
  float *scores = nullptr;
  cudaGraphExec_t step = nullptr;
};

class Refreshed {
public:
  void reserve(size_t bytes) {
    cudaGraphExecDestroy(step);
    step = nullptr;
    cudaFree(scores);
    cudaMalloc(&scores, bytes);
  }
  void tick(cudaStream_t stream) {
    if (!step) {
      cudaGraph_t graph;
      cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
      decay<<<1, 32, 0, stream>>>(scores);
      cudaStreamEndCapture(stream, &graph);
      cudaGraphInstantiate(&step, graph, 0);
      cudaGraphDestroy(graph);
    }
    cudaGraphLaunch(step, stream);
  }

private:
  float *scores = nullptr;
  cudaGraphExec_t step = nullptr;
};
