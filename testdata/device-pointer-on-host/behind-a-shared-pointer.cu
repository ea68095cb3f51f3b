#include <cuda_runtime.h>
#include <memory>

int first() {
  int *raw;
  cudaMalloc(&raw, 400);
  const std::shared_ptr<int> owner(raw, cudaFree);
  const std::shared_ptr<int> copy = owner;
  return copy.get()[0]; // expect: device-pointer-on-host error
}

int afterReset() {
  int *raw;
  cudaMalloc(&raw, 400);
  std::shared_ptr<int> owner(raw, cudaFree);
  owner.reset(new int(7));
  return owner.get()[0];
}
