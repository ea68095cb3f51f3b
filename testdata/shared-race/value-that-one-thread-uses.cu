// Every thread reads the slot. That is a race only if another than its writer uses what it gets.
__global__ void onlyItsWriter(int *out, const int *in) {
  __shared__ int first;
  if (threadIdx.x == 0) first = in[blockIdx.x];
  const int seen = first;
  if (threadIdx.x == 0) out[blockIdx.x] = 2 * seen;
}

__global__ void anotherWarp(int *out, const int *in) {
  __shared__ int first;
  if (threadIdx.x == 0) first = in[blockIdx.x];
  const int seen = first; // expect: shared-race error
  if (threadIdx.x == 32) out[blockIdx.x] = 2 * seen;
}

__global__ void asAReal(int *out, const int *in, float *scaled) {
  __shared__ int first;
  if (threadIdx.x == 0) first = in[blockIdx.x];
  const int seen = first; // expect: shared-race error
  if (threadIdx.x == 0) out[blockIdx.x] = seen;
  scaled[blockIdx.x * 64 + threadIdx.x] = sqrtf(seen) / 3;
}

void run(int *out, const int *in, float *scaled) {
  asAReal<<<4, 64>>>(out, in, scaled);
  onlyItsWriter<<<4, 64>>>(out, in);
  anotherWarp<<<4, 64>>>(out, in);
}
