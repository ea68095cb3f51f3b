// The size is a constant, but the block that rounds it up comes from the command line.
#include <cstdlib>

__global__ void clear(int *cells) {
  cells[blockIdx.x * blockDim.x + threadIdx.x] = 0; // expect: unbounded-index warning
}

int main(int, char **argv) {
  int threads = atoi(argv[1]), *cells;
  cudaMalloc(&cells, 1000 * sizeof(int));
  clear<<<(1000 + threads - 1) / threads, threads>>>(cells);
}
