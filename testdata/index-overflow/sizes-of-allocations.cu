#include <cstddef>

cudaError_t fixedVolume(char **cells) {
  const int side = 1400;
  return cudaMalloc(cells, side * side * side * sizeof(char)); // expect: index-overflow error
}

cudaError_t anyVolume(float **cells, int width, int height, int depth) {
  return cudaMalloc(cells, width * height * depth * sizeof(float)); // expect: index-overflow warning
}

cudaError_t widenedFirst(float **cells, int width, int height, int depth) {
  return cudaMalloc(cells, sizeof(float) * width * height * depth);
}

cudaError_t image(float **pixels, int width, int height) {
  return cudaMalloc(pixels, width * height * sizeof(float));
}
