#include <cstddef>

struct Pool {
  virtual void *allocate(size_t bytes, cudaStream_t stream) = 0;
  void *allocateRows(size_t rows);
  void *allocate(size_t count, int bytesEach);
};

__global__ void seed(int *states) { states[threadIdx.x] = threadIdx.x; } // expect: unbounded-index error
__global__ void seedAll(int *states) { states[threadIdx.x] = threadIdx.x; }

void tooFew(Pool &pool) { seed<<<1, 32>>>(static_cast<int *>(pool.allocate(20 * sizeof(int), nullptr))); }
void enough(Pool &pool) { seedAll<<<1, 32>>>(static_cast<int *>(pool.allocate(32 * sizeof(int), nullptr))); }
void inRows(Pool &pool) { seedAll<<<1, 32>>>(static_cast<int *>(pool.allocateRows(4))); }
void inElements(Pool &pool) { seedAll<<<1, 32>>>(static_cast<int *>(pool.allocate(32, 4))); }
