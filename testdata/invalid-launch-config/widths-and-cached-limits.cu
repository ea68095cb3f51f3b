#include <algorithm>

__global__ void clear(float *out, int width) { out[blockIdx.x * width + blockIdx.y] = 0.0f; }

void ofModel(float *out, int batch, int dim) { clear<<<dim3(batch, dim), 1>>>(out, dim); }

void ofParts(float *out, int batch, int splits) { clear<<<dim3(batch, splits), 1>>>(out, splits); }

void ofSequence(float *out, int batch, int length) {
  clear<<<dim3(batch, length), 1>>>(out, length); // expect: invalid-launch-config warning
}

const cudaDeviceProp &cachedProperties();

void ofSteps(float *out) {
  const int threads = cachedProperties().maxThreadsPerBlock;
  clear<<<1, 2 * threads>>>(out, 1); // expect: invalid-launch-config error
}
