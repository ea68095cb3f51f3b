// No buffer has a known size here, but each grid says how many elements there are.
__global__ void upTo(float *values, int last) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= last) values[i] = 0; // expect: out-of-bounds warning
}
void clear(float *values, int count) { upTo<<<(count + 127) / 128, 128>>>(values, count); }

__global__ void fenceposts(float *values, int gaps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= gaps) values[i] = 0;
}
void clearPosts(float *values, int gaps) { fenceposts<<<(gaps + 1 + 127) / 128, 128>>>(values, gaps); }
