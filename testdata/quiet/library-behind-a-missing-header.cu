// The missing header is what declares cuBLAS.
#include "project_common.h"

#define BLAS(call) do { if ((call) != CUBLAS_STATUS_SUCCESS) return; } while (0)

void halve(double *deviceValues, int count) {
  cublasHandle_t blas;
  BLAS(cublasCreate(&blas));
  const double half = 0.5;
  BLAS(cublasDscal(blas, count, &half, deviceValues, 1));
  BLAS(cublasDestroy(blas));
}
