// A helper drops the graph.
namespace graph_dropped_by_helper {
__global__ void fill(float *p) { p[threadIdx.x] = 1; }

static void drop(cudaGraphExec_t &e) {
  if (e) cudaGraphExecDestroy(e);
  e = nullptr;
}

struct Model {
  float *p = nullptr;
  cudaGraphExec_t step = nullptr;

  ~Model() {
    drop(step);
    cudaFree(p);
  }

  void reserve(size_t n) {
    drop(step);
    cudaFree(p);
    cudaMalloc(&p, n);
  }

  void tick(cudaStream_t s) {
    if (!step) {
      cudaGraph_t g;
      cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
      fill<<<1, 32, 0, s>>>(p);
      cudaStreamEndCapture(s, &g);
      cudaGraphInstantiate(&step, g, 0);
      cudaGraphDestroy(g);
    }
    cudaGraphLaunch(step, s);
  }
};
} // namespace graph_dropped_by_helper

// The graph that is kept does not hold this buffer.
namespace graph_wrong_one_blamed {
__global__ void fill(float *p) { p[threadIdx.x] = 1; }

struct Model {
  float *p = nullptr, *weights;
  cudaGraphExec_t warm = nullptr, step = nullptr;

  ~Model() {
    cudaGraphExecDestroy(warm);
    cudaGraphExecDestroy(step);
    cudaFree(p);
  }

  void setWarm(cudaGraph_t ofWeights) {
    if (!warm) cudaGraphInstantiate(&warm, ofWeights, 0);
  }

  void reserve(size_t n) {
    if (step) cudaGraphExecDestroy(step);
    step = nullptr;
    cudaFree(p);
    cudaMalloc(&p, n);
  }

  void tick(cudaStream_t s) {
    if (!step) {
      cudaGraph_t g;
      cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
      fill<<<1, 32, 0, s>>>(p);
      cudaStreamEndCapture(s, &g);
      cudaGraphInstantiate(&step, g, 0);
      cudaGraphDestroy(g);
    }
    cudaGraphLaunch(step, s);
  }
};
} // namespace graph_wrong_one_blamed

// The buffer is allocated only before there is a graph.
namespace graph_allocated_before_capture {
__global__ void fill(float *p) { p[threadIdx.x] = 1; }

class Model {
  float *p = nullptr;
  cudaGraphExec_t step = nullptr;

  void allocate(size_t n) {
    if (p) cudaFree(p);
    cudaMalloc(&p, n);
  }

public:
  Model() { allocate(4096); }

  ~Model() {
    cudaGraphExecDestroy(step);
    cudaFree(p);
  }

  void tick(cudaStream_t s) {
    if (!step) {
      cudaGraph_t g;
      cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
      fill<<<1, 32, 0, s>>>(p);
      cudaStreamEndCapture(s, &g);
      cudaGraphInstantiate(&step, g, 0);
      cudaGraphDestroy(g);
    }
    cudaGraphLaunch(step, s);
  }
};
} // namespace graph_allocated_before_capture
