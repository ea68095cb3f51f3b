#include <cuda_runtime.h>
#include <cufft.h>

struct Means {
  Means(size_t k, size_t width) : sumBytes(k * width * 4), countBytes(k * 4) {
    cudaMalloc(&sums, sumBytes);
    cudaMalloc(&counts, countBytes);
  }
  void clear() {
    cudaMemset(sums, 0, sumBytes);
    cudaMemset(counts, 0, sumBytes); // expect: copy-size warning
  }
  size_t sumBytes, countBytes;
  float *sums, *counts;
};

struct Spectrum {
  Spectrum(int points) {
    cudaMalloc(&bins, points / 2 * sizeof(cufftComplex));
    cufftPlan1d(&plan, points, CUFFT_R2C, 1);
  }
  void compute(cufftReal *signal) { cufftExecR2C(plan, signal, bins); } // expect: copy-size warning
  cufftHandle plan;
  cufftComplex *bins;
};
