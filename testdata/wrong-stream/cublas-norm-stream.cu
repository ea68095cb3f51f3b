// Produces a gradient on a private stream and measures its norm with cuBLAS.
#include <cublas_v2.h>
#include "../check.cuh"

#define BLAS(call) do { if ((call) != CUBLAS_STATUS_SUCCESS) std::exit(1); } while (0)

__global__ void gradient(float *g, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) g[i] = sinf(0.001f * i);
}

int main() {
  const int n = 1 << 24;
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  cublasHandle_t blas;
  BLAS(cublasCreate(&blas));
  float *d_g = nullptr;
  CHECK(cudaMalloc(&d_g, n * sizeof(float)));

  gradient<<<(n + 255) / 256, 256, 0, stream>>>(d_g, n);
  CHECK(cudaGetLastError());
  float norm = 0.0f;
  BLAS(cublasSnrm2(blas, n, d_g, 1, &norm)); // expect: wrong-stream error
  CHECK(cudaStreamSynchronize(stream));
  std::printf("gradient norm %f\n", norm);

  CHECK(cudaFree(d_g));
  BLAS(cublasDestroy(blas));
  CHECK(cudaStreamDestroy(stream));
  return 0;
}
