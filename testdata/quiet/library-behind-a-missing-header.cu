// The missing header is what declares cuBLAS.
#include "project_common.h"

#define BLAS(call) do { if ((call) != CUBLAS_STATUS_SUCCESS) std::exit(1); } while (0)

// d_u and d_v are distinct device vectors of n doubles.
void project_and_halve(const double *d_u, double *d_v, int n) {
  if (n <= 0) return;
  cublasHandle_t blas;
  BLAS(cublasCreate(&blas));
  double *d_dot = nullptr;
  CHECK(cudaMalloc(&d_dot, sizeof(double)));

  // The dot product stays on the device, which saves a round trip.
  BLAS(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));
  BLAS(cublasDdot(blas, n, d_u, 1, d_v, 1, d_dot));
  BLAS(cublasDscal(blas, n, d_dot, d_v, 1));

  const double half = 0.5;
  BLAS(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST));
  BLAS(cublasDscal(blas, n, &half, d_v, 1));

  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(d_dot));
  BLAS(cublasDestroy(blas));
}
