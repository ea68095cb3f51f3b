__global__ void weigh(float *masses, const int *kinds, const float *weights, int n) {
  __shared__ float table[16];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  if (threadIdx.x < 16) table[threadIdx.x] = weights[threadIdx.x];
  __syncthreads(); // expect: divergent-barrier warning
  masses[i] *= table[kinds[i]];
}

__global__ void weighAfterCopy(float *masses, const int *kinds, const float *weights, int n) {
  __shared__ float table[16];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x < 16) table[threadIdx.x] = weights[threadIdx.x];
  __syncthreads();
  if (i >= n) return;
  masses[i] *= table[kinds[i]];
}

// The tile is this block's own data, so an entry beyond the data is none that a link can name.
__global__ void followInBlock(float *out, const float *in, const int *links, int n) {
  __shared__ float tile[128];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  tile[threadIdx.x] = in[i];
  __syncthreads();
  out[i] = tile[links[i]];
}

void run(float *masses, const int *kinds, const float *weights, int n) {
  weigh<<<(n + 127) / 128, 128>>>(masses, kinds, weights, n);
  weighAfterCopy<<<(n + 127) / 128, 128>>>(masses, kinds, weights, n);
  followInBlock<<<(n + 127) / 128, 128>>>(masses, weights, kinds, n);
}

// Data picks the entry, but only among those of the threads that have stayed.
__global__ void weighAmongTheRest(float *masses, const int *kinds, const float *weights, int n) {
  __shared__ float table[128];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  table[threadIdx.x] = weights[threadIdx.x];
  __syncthreads();
  masses[i] *= table[min(kinds[i], (int)threadIdx.x)];
}

void runAmongTheRest(float *masses, const int *kinds, const float *weights, int n) {
  weighAmongTheRest<<<(n + 127) / 128, 128>>>(masses, kinds, weights, n);
}
