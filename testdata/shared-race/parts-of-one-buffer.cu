// The parts meet only if the count is larger than they were laid out for.
__constant__ int genes;

__global__ void start(const float *in) {
  extern __shared__ float memory[];
  float *values = memory, *biases = memory + 48;
  for (int i = threadIdx.x; i < genes; i += blockDim.x) {
    values[i] = in[i];
    biases[i] = 0;
  }
}

void run(const float *in) { start<<<1, 128, 96 * sizeof(float)>>>(in); }
