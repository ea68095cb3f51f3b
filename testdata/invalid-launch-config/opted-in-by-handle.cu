// Opting in through a kernel's handle counts for that kernel alone.
__global__ void allowed() {}
__global__ void other() {}

int main() {
  const int bytes = 64 * 1024;
  cudaKernel_t handle;
  cudaGetKernel(&handle, allowed);
  cudaKernelSetAttributeForDevice(handle, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes, 0);
  allowed<<<1, 32, bytes>>>();
  other<<<1, 32, bytes>>>(); // expect: invalid-launch-config error
}
