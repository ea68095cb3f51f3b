#include <algorithm>

__global__ void once(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1;
}
__global__ void strides(float *out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) out[i] = 1;
}

void dropsTheRest(float *out, int n) {
  once<<<std::min((n + 255) / 256, 4096), 256>>>(out, n); // expect: incomplete-grid warning
}
void takesItAll(float *out, int n) { strides<<<std::min((n + 255) / 256, 4096), 256>>>(out, n); }
void refusesMore(float *out, int n) {
  if (n > 4096 * 256) return;
  once<<<std::min((n + 255) / 256, 4096), 256>>>(out, n);
}
void inPieces(float *out, int n) {
  for (int done = 0; done < n; done += 4096 * 256) {
    once<<<std::min((n - done + 255) / 256, 4096), 256>>>(out + done, n - done);
  }
}
