// The unguarded write is made by cuRAND, through a pointer that the kernel hands it.
#include <curand_kernel.h>

__global__ void seed(curandState *states) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  curand_init(7, id, 0, &states[id]); // expect: unbounded-index error
}

void run() {
  curandState *states;
  cudaMalloc(&states, 1000 * sizeof(curandState));
  seed<<<4, 256>>>(states);
}
