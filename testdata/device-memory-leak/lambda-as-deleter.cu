#include <cuda_runtime.h>
#include <memory>

using Buffer = std::unique_ptr<float, void (*)(float *)>;

void freed(cudaStream_t stream) {
  float *raw;
  cudaMalloc(&raw, 4000);
  Buffer owner(raw, [](float *memory) { cudaFree(memory); });
  cudaMemsetAsync(owner.get(), 0, 4000, stream);
}

void onlyCleared(cudaStream_t stream) {
  float *raw;
  cudaMalloc(&raw, 4000); // expect: device-memory-leak error
  Buffer owner(raw, [](float *memory) { cudaMemset(memory, 0, 4000); });
  cudaMemsetAsync(owner.get(), 0, 4000, stream);
}
