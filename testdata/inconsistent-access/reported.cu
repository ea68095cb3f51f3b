__global__ void norms(const float *points, float *out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    points += 2 * i; // expect: inconsistent-access warning
    out[i] = points[0] * points[0] + points[1] * points[1];
  }
}

__global__ void clip(const float *in, float *out, int *wasClipped) {
  const int i = threadIdx.x;
  if (in[i] > 1) {
    out[i] = 1;
    wasClipped[i] = 1; // expect: inconsistent-access warning
  } else {
    out[i] = in[i];
    if (wasClipped)
      wasClipped[i] = 0;
  }
}

void run(const float *in, float *out, int *wasClipped, int n) {
  norms<<<8, 128>>>(in, out, n);
  clip<<<1, 128>>>(in, out, wasClipped);
}
