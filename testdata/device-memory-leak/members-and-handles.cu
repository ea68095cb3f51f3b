#include "../check.cuh"

class Solver {
public:
  explicit Solver(size_t bytes) {
    CHECK(cudaMalloc(&state, bytes));
    CHECK(cudaMalloc(&residual, bytes)); // expect: device-memory-leak warning
  }
  ~Solver() { CHECK(cudaFree(state)); }

private:
  float *state, *residual;
};

cudaArray_t borrowArray();

// Freeing an array of unknown origin destroys no event.
void timed() {
  cudaEvent_t start;
  CHECK(cudaEventCreate(&start)); // expect: device-memory-leak error
  CHECK(cudaEventRecord(start));
  CHECK(cudaFreeArray(borrowArray()));
}

bool succeeded(cudaError_t status);

void destroyedIfMade() {
  cudaEvent_t start;
  if (succeeded(cudaEventCreate(&start)))
    CHECK(cudaEventDestroy(start));
}
