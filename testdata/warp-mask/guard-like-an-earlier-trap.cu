// A check that traps says nothing of the threads that never get to it.
__global__ void halves(int *out, bool checks) {
  if (checks) {
    if (threadIdx.x >= 16) __trap();
  }
  if (threadIdx.x < 16) __syncwarp(0xffff);
  out[threadIdx.x] = 1;
}

cudaError_t run(int *out) {
  halves<<<1, 32>>>(out, false);
  return cudaGetLastError();
}

cudaError_t runEitherWay(int *out, bool checks) {
  halves<<<1, 32>>>(out, checks);
  return cudaGetLastError();
}
