// Library functions, whose callers choose the sizes.
#include <stdexcept>

__global__ void scale(float *rows, int width) {
  if (threadIdx.x < width) rows[size_t{blockIdx.y} * width + threadIdx.x] *= 2;
}

void rowsInY(float *rows, int batch, int count) {
  scale<<<dim3(1, batch * count), 64>>>(rows, 64); // expect: invalid-launch-config warning
}

void rowsChecked(float *rows, int batch, int count) {
  if (batch * count > 65535) throw std::length_error("too many rows");
  scale<<<dim3(1, batch * count), 64>>>(rows, 64);
}

void tilesInY(float *rows, int count) { scale<<<dim3(1, (count + 15) / 16), 64>>>(rows, 64); }

void threadForEachColumn(float *rows, int width) {
  scale<<<1, width>>>(rows, width); // expect: invalid-launch-config warning
}

void tunedBlock(float *rows, int threads) { scale<<<1, threads>>>(rows, 64); }

void sharedForEachColumn(float *rows, int width) {
  scale<<<1, 64, width * sizeof(float)>>>(rows, width); // expect: invalid-launch-config warning
}
