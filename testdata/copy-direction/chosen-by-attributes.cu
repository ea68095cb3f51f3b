// Correct: the direction follows from where the runtime says that the memory is.
#include <vector>

static bool isOnDevice(const void *pointer) {
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, pointer);
  return attributes.type == cudaMemoryTypeDevice;
}

static void upload(int *target, const int *source, size_t count) {
  if (isOnDevice(source))
    cudaMemcpy(target, source, count * sizeof(int), cudaMemcpyDeviceToDevice);
  else
    cudaMemcpy(target, source, count * sizeof(int), cudaMemcpyHostToDevice);
}

void run(int *target) {
  std::vector<int> values(64);
  upload(target, values.data(), values.size());
}

int deviceOf(const void *pointer);

void runWithMissingHelper(int *target) {
  std::vector<int> values(64);
  if (deviceOf(values.data()) == -1)
    cudaMemcpy(target, values.data(), 256, cudaMemcpyHostToDevice);
  else
    cudaMemcpy(target, values.data(), 256, cudaMemcpyDeviceToDevice);
}
