// The value that is set becomes the limit.
__global__ void stage() {
  extern __shared__ char bytes[];
  bytes[threadIdx.x] = 1;
}

int main() {
  cudaFuncSetAttribute(stage, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000);
  stage<<<1, 32, 60000>>>();
  stage<<<1, 32, 60004>>>(); // expect: invalid-launch-config error
}
