__global__ void total(const float *samples, float *sum, int *isDone) {
  *sum += samples[blockIdx.x * blockDim.x + threadIdx.x]; // expect: global-race error
  __threadfence();
  if (blockIdx.x == 0 && threadIdx.x == 0) *isDone = 1;
}
void run(const float *samples, float *sum, int *isDone) { total<<<4, 64>>>(samples, sum, isDone); }
