__global__ void count(int *total) {
  atomicAdd_block(total, 1); // expect: global-race error
}

__global__ void handOver(int *message, int *flag, int *out) {
  if (blockIdx.x == 0) {
    *message = 7; // expect: global-race error
    atomicExch(flag, 1);
  } else {
    while (atomicAdd(flag, 0) == 0) {
    }
    *out = *message;
  }
}

__global__ void doubleAll(float *values) { values[threadIdx.x] *= 2; }

void run(int *total, int *message, int *flag, int *out) {
  count<<<4, 32>>>(total);
  handOver<<<2, 1>>>(message, flag, out);
}

// A caller who chooses the grid gives one block to a kernel that never asks which it is.
void forward(dim3 grid, float *values) { doubleAll<<<grid, 64>>>(values); }
