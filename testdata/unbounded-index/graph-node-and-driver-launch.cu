#include <cuda.h>

__global__ void asNode(float *out) { out[threadIdx.x] = 1; } // expect: unbounded-index error
__global__ void byDriver(float *out) { out[threadIdx.x] = 1; } // expect: unbounded-index error

void addNode(cudaGraph_t graph) {
  float *values;
  cudaMalloc(&values, 32 * sizeof(float));
  void *arguments[] = {&values};
  cudaKernelNodeParams parameters = {};
  parameters.func = (void *)asNode;
  parameters.gridDim = 1;
  parameters.blockDim = 64;
  parameters.kernelParams = arguments;
  cudaGraphNode_t node;
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters);
}

void launchByDriver() {
  float *values;
  cudaMalloc(&values, 32 * sizeof(float));
  void *arguments[] = {&values};
  cudaFunction_t kernel;
  cudaGetFuncBySymbol(&kernel, (void *)byDriver);
  const CUlaunchConfig configuration = {1, 1, 1, 64, 1, 1};
  cuLaunchKernelEx(&configuration, kernel, arguments, nullptr);
}
