extern __shared__ float weights[];
extern __shared__ int labels[];

__global__ void sideBySide(float *out) {
  weights[threadIdx.x] = 0.5f;
  labels[threadIdx.x] = 1; // expect: inconsistent-access warning
  out[threadIdx.x] = weights[threadIdx.x] * labels[threadIdx.x];
}

__global__ void oneAfterTheOther(float *out) {
  weights[threadIdx.x] = 0.5f;
  out[threadIdx.x] = weights[threadIdx.x];
  labels[threadIdx.x] = 1;
  out[threadIdx.x] *= labels[threadIdx.x];
}

__global__ void oneBehindTheOther(float *out) {
  weights[threadIdx.x] = 0.5f;
  labels[blockDim.x + threadIdx.x] = 1;
  out[threadIdx.x] = weights[threadIdx.x] * labels[blockDim.x + threadIdx.x];
}

void run(float *out) {
  sideBySide<<<1, 32, 256>>>(out);
  oneAfterTheOther<<<1, 32, 256>>>(out);
  oneBehindTheOther<<<1, 32, 256>>>(out);
}
