__global__ void norms(const float *points, float *out, int n) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x, stride = blockDim.x * gridDim.x;
  points += 2 * first;
  for (int i = first; i < n; i += stride, points += 2 * stride)
    out[i] = points[0] * points[0] + points[1] * points[1];
}

// The flag says that the pointer is there.
__global__ void keep(float *out, float *copy, bool mustCopy) {
  if (mustCopy)
    copy[threadIdx.x] = out[threadIdx.x];
  else if (copy)
    copy[threadIdx.x] = 0;
}

void run(const float *in, float *out, float *copy, bool mustCopy, int n) {
  norms<<<8, 128>>>(in, out, n);
  keep<<<1, 128>>>(out, copy, mustCopy);
}
