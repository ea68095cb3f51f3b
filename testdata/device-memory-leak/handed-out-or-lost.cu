#include <cuda_runtime.h>

bool losesIt(size_t bytes, bool isValid, void **out) {
  void *buffer;
  cudaMalloc(&buffer, bytes); // expect: device-memory-leak warning
  if (!isValid) return false;
  *out = buffer;
  return true;
}

bool freesIt(size_t bytes, bool isValid, void **out) {
  void *buffer;
  cudaMalloc(&buffer, bytes);
  if (!isValid) {
    cudaFree(buffer);
    return false;
  }
  *out = buffer;
  return true;
}

template <class T> void allocate(T *&values, size_t count) { cudaMalloc(&values, count * sizeof(T)); }

struct Sparse {
  Sparse(size_t count) {
    allocate(rows, count);
    allocate(columns, count); // expect: device-memory-leak warning
  }
  ~Sparse() { clear(); }
  void clear() { cudaFree(rows); }
  int *rows, *columns;
};
