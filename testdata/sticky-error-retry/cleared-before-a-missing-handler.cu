void fail(const char *message);

__global__ void idle() {}

void run() {
  idle<<<1, 1>>>();
  if (cudaError_t status = cudaDeviceSynchronize(); status != cudaSuccess) {
    cudaGetLastError();
    fail(cudaGetErrorString(status));
  }
}
