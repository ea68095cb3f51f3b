#include "../check.cuh"

float *allocate(int n) {
  float *values;
  CHECK(cudaMalloc(&values, n * sizeof(float)));
  return values;
}

struct Pyramid {
  float *levels, *scratch;
  explicit Pyramid(int n) {
    levels = allocate(n);
    scratch = allocate(n); // expect: device-memory-leak warning
  }
  ~Pyramid() { cudaFree(levels); }
};

// A free that only makes room for a new buffer does not free the last one.
struct Queue {
  float *items, *spill;
  explicit Queue(int n) {
    CHECK(cudaMalloc(&items, n));
    CHECK(cudaMalloc(&spill, n)); // expect: device-memory-leak warning
  }
  void grow(int n) {
    CHECK(cudaFree(spill));
    CHECK(cudaMalloc(&spill, n));
  }
  ~Queue() { cudaFree(items); }
};

struct Table {
  float *keys, *cells;
  explicit Table(int n) : keys(allocate(n)), cells(allocate(n)) {}
  ~Table() {
    cudaFree(keys);
    cudaFree(cells);
  }
};

void track(void *values);

float *allocateTracked(int n) {
  float *values;
  CHECK(cudaMalloc(&values, n * sizeof(float)));
  track(values);
  return values;
}

// The helper's register owns one buffer, and a size of 0 frees another.
struct Cache {
  float *tags, *lines, *victims;
  explicit Cache(int n) : tags(allocate(n)), lines(allocateTracked(n)), victims(allocate(n)) {}
  void resize(int n) {
    CHECK(cudaFree(victims));
    if (n > 0) victims = allocate(n);
  }
  ~Cache() {
    cudaFree(tags);
    resize(0);
  }
};
