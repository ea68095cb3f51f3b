#if __CUDA_ARCH__ >= 700
#define WIDE 64
#define NARROW 32
#else
#define WIDE 32
#define NARROW 64
#endif

__global__ void fits(float *out) { out[threadIdx.x] = 1; }
__global__ void overruns(float *out) { out[threadIdx.x] = 1; } // expect: unbounded-index error

void run() {
  float *values;
  cudaMalloc(&values, 32 * sizeof(float));
  fits<<<1, WIDE>>>(values);
  overruns<<<1, NARROW>>>(values);
}
