#include "../check.cuh"

struct Staging {
  void open(size_t bytes);
  void close();
  float *slots = nullptr;
};

void Staging::open(size_t bytes) { CHECK(cudaMalloc(&slots, bytes)); }
void Staging::close() { CHECK(cudaFreeHost(slots)); } // expect: mismatched-free warning
