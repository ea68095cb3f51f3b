// Each launch of a graph with an allocation node allocates the same address anew.
#include "../check.cuh"

__global__ void mark(int *p) { *p = 1; }

int main() {
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaGraphNode_t node;
  cudaMemAllocNodeParams request = {};
  request.bytesize = sizeof(int);
  request.poolProps.allocType = cudaMemAllocationTypePinned;
  request.poolProps.location.type = cudaMemLocationTypeDevice;
  CHECK(cudaGraphCreate(&graph, 0));
  CHECK(cudaGraphAddMemAllocNode(&node, graph, nullptr, 0, &request));
  int *slot = (int *)request.dptr;
  CHECK(cudaGraphInstantiate(&exec, graph, 0));
  CHECK(cudaGraphLaunch(exec, 0));
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(slot));
  CHECK(cudaGraphLaunch(exec, 0));
  mark<<<1, 1>>>(slot);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(slot));
}
