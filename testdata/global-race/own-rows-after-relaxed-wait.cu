// Correct: the flag paces the blocks, and each thread reads only the rows that it writes itself.
#include <cuda/atomic>

using Flag = cuda::atomic_ref<int, cuda::thread_scope_device>;

__global__ void twice(float *rows, int *turn, int first, int last) {
  const int own = blockIdx.x * blockDim.x + threadIdx.x;
  const int step = gridDim.x * blockDim.x;
  Flag flag(*turn);
  while (flag.load(cuda::memory_order_relaxed) == 0) __nanosleep(40);
  for (int i = first + own; i < last; i += step) rows[i] += 1;
  for (int i = own; i < last - first; i += step) rows[first + i] *= 2;
  flag.fetch_add(1, cuda::memory_order_relaxed);
}

void run(float *rows, int *turn, int first, int last) { twice<<<8, 64>>>(rows, turn, first, last); }
