// The loop frees pointers that the analysis has lost, but neither of these can be among them.
#include <cstdlib>

void project(int devices, size_t bytes) {
  float **slices = static_cast<float **>(malloc(devices * sizeof(float *)));
  for (int device = 0; device < devices; ++device) cudaMalloc(&slices[device], bytes);
  float *angles, *weights;
  cudaMallocHost(&angles, 256);
  cudaMallocHost(&weights, 256); // expect: device-memory-leak error
  angles[0] = weights[0] = 1.0f;
  for (int device = 0; device < devices; ++device) cudaFree(slices[device]);
  free(slices);
  cudaFreeHost(angles);
}

void handsOver(int devices, size_t bytes) {
  float **slices = static_cast<float **>(malloc((devices + 1) * sizeof(float *)));
  float *extra;
  cudaMalloc(&extra, bytes);
  slices[devices] = extra;
  for (int device = 0; device < devices; ++device) cudaMalloc(&slices[device], bytes);
  for (int device = 0; device <= devices; ++device) cudaFree(slices[device]);
  free(slices);
}
