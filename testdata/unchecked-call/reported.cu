// Statuses that are dropped or overwritten unread.
#include "../check.cuh"
#include <cublas_v2.h>
#include <cuda.h>
#include <cufft.h>
#include <curand.h>

namespace allocation {
float *run(int n) {
  float *v;
  cudaMalloc(&v, n * sizeof(float)); // expect: unchecked-call warning
  return v;
}
} // namespace allocation

namespace download {
void run(float *host, const float *v, int n) {
  cudaMemcpy(host, v, n * sizeof(float), cudaMemcpyDeviceToHost); // expect: unchecked-call warning
}
} // namespace download

namespace overwritten {
void run(float *a, float *b, int n) {
  cudaError_t status = cudaMemset(a, 0, n * sizeof(float)); // expect: unchecked-call warning
  status = cudaMemset(b, 0, n * sizeof(float));
  CHECK(status);
}
} // namespace overwritten

namespace stored_and_never_read {
bool run(cudaStream_t stream) {
  cudaError_t status = cudaSuccess;
  status = cudaStreamSynchronize(stream); // expect: unchecked-call warning
  return true;
}
} // namespace stored_and_never_read

namespace wrong_variable_tested {
void run(float *a, float *b, int n) {
  const cudaError_t first = cudaMemset(a, 0, n * sizeof(float));
  CHECK(first);
  const cudaError_t second = cudaMemset(b, 0, n * sizeof(float)); // expect: unchecked-call warning
  CHECK(first);
}
} // namespace wrong_variable_tested

namespace macro_that_checks_nothing {
#define CUDA_SAFE_CALL(call) call
void run(int device) {
  CUDA_SAFE_CALL(cudaSetDevice(device)); // expect: unchecked-call warning
}
} // namespace macro_that_checks_nothing

namespace function_that_checks_nothing {
void checkStatus(cudaError_t) {} // expect: unchecked-call warning
void run(cudaEvent_t event) {
  checkStatus(cudaEventSynchronize(event));
}
} // namespace function_that_checks_nothing

namespace in_a_template_constructor {
template <class T> struct Pinned {
  T *data;
  explicit Pinned(int n) {
    cudaMallocHost(&data, n * sizeof(T)); // expect: unchecked-call warning
  }
  ~Pinned() { cudaFreeHost(data); }
};
void run(int n) {
  Pinned<float> values(n);
  Pinned<int> keys(n);
}
} // namespace in_a_template_constructor

namespace cublas {
void run(cublasHandle_t handle, float *v, int n) {
  const float factor = 2.0f;
  cublasSscal(handle, n, &factor, v, 1); // expect: unchecked-call warning
}
} // namespace cublas

namespace driver {
void run(CUdeviceptr v, int n) {
  cuMemsetD32(v, 0, n); // expect: unchecked-call warning
}
} // namespace driver

namespace cufft {
void run(cufftHandle plan, cufftComplex *signal) {
  cufftExecC2C(plan, signal, signal, CUFFT_FORWARD); // expect: unchecked-call warning
}
} // namespace cufft

namespace curand {
void run(curandGenerator_t generator, float *v, int n, int batches) {
  for (int batch = 0; batch < batches; ++batch)
    curandGenerateUniform(generator, v + batch * n, n); // expect: unchecked-call warning
}
} // namespace curand
