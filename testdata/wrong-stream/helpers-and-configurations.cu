#include <cuda_runtime.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

__global__ void mark(float *out) { out[0] = 1; }

static void takesNone(float *out) { mark<<<1, 1>>>(out); }
static void defaultsIt(float *out, cudaStream_t stream = nullptr) { mark<<<1, 1, 0, stream>>>(out); }
static void waitsItself(float *out) {
  mark<<<1, 1>>>(out);
  cudaDeviceSynchronize();
}

void callsOneWithout(float *out, cudaStream_t stream) { takesNone(out); } // expect: wrong-stream warning
void forgetsToPassIt(float *out, cudaStream_t stream) { defaultsIt(out); } // expect: wrong-stream warning
void passesIt(float *out, cudaStream_t stream) { defaultsIt(out, stream); }
void setsUp(float *out, cudaStream_t stream) { waitsItself(out); }

void leavesItOut(float *out, cudaStream_t stream) {
  cudaLaunchConfig_t config = {};
  config.gridDim = config.blockDim = 1;
  cudaLaunchKernelEx(&config, mark, out); // expect: wrong-stream warning
}
void putsItIn(float *out, cudaStream_t stream) {
  cudaLaunchConfig_t config = {};
  config.gridDim = config.blockDim = 1;
  config.stream = stream;
  cudaLaunchKernelEx(&config, mark, out);
}

void waitsForTheHelper(float *out, cudaStream_t stream) {
  takesNone(out);
  cudaDeviceSynchronize();
}

float sumsApart(float *out, cudaStream_t stream) {
  mark<<<1, 1, 0, stream>>>(out);
  return thrust::reduce(thrust::device, out, out + 1); // expect: wrong-stream warning
}
float waitsAndThenSums(float *out, cudaStream_t stream) {
  mark<<<1, 1, 0, stream>>>(out);
  cudaStreamSynchronize(stream);
  return thrust::reduce(thrust::device, out, out + 1);
}
