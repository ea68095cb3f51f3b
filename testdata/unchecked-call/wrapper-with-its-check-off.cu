// The wrapper is the one cause, however many calls it wraps.
#include <cstdlib>

inline void safeCall(cudaError_t status) { // expect: unchecked-call warning
#ifdef ERROR_CHECKS
  if (status != cudaSuccess) std::exit(1);
#endif
}

float *upload(const float *host, int n) {
  float *values;
  safeCall(cudaMalloc(&values, n * sizeof(float)));
  safeCall(cudaMemcpy(values, host, n * sizeof(float), cudaMemcpyHostToDevice));
  return values;
}
