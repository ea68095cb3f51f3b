#include "../check.cuh"

#include <utility>

struct Growing {
  ~Growing() { cudaFree(data); }
  void reserve(size_t bytes) {
    if (bytes > room) {
      CHECK(cudaMalloc(&data, bytes)); // expect: device-memory-leak warning
      room = bytes;
    }
  }
  Growing &operator=(Growing &&other) {
    std::swap(data, other.data);
    return *this;
  }
  void *data = nullptr;
  size_t room = 0;
};

struct Moving {
  ~Moving() { cudaFree(block); }
  void release() { CHECK(cudaFree(std::exchange(block, nullptr))); }
  void reserve(size_t bytes) {
    if (bytes > room) {
      release();
      CHECK(cudaMalloc(&block, bytes));
      room = bytes;
    }
  }
  Moving &operator=(Moving &&other) {
    block = std::exchange(other.block, nullptr); // expect: device-memory-leak warning
    return *this;
  }
  void *block = nullptr;
  size_t room = 0;
};

void record(cudaStream_t stream, cudaGraphExec_t *kept) {
  cudaGraph_t graph;
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
  CHECK(cudaStreamEndCapture(stream, &graph)); // expect: device-memory-leak error
  CHECK(cudaGraphInstantiateWithFlags(kept, graph, 0));
}

void recordAndDestroy(cudaStream_t stream, cudaGraphExec_t *kept) {
  cudaGraph_t graph;
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphInstantiateWithFlags(kept, graph, 0));
  CHECK(cudaGraphDestroy(graph));
}

#define REPLACE(pointer, bytes) (cudaFree(pointer), cudaMalloc(&pointer, bytes))

struct Replacing {
  ~Replacing() { cudaFree(cells); }
  void reserve(size_t bytes) {
    if (bytes > room) {
      CHECK(REPLACE(cells, bytes));
      room = bytes;
    }
  }
  Replacing &operator=(Replacing &&other) {
    cells = std::exchange(other.cells, cells);
    return *this;
  }
  void *cells = nullptr;
  size_t room = 0;
};

struct Arena {
  void reserve(size_t bytes) {
    if (bytes > room) {
      CHECK(cudaMalloc(&latest, bytes));
      all[count++] = latest;
      room = bytes;
    }
  }
  void *latest, *all[64];
  size_t room, count;
};
