// The caller hands over the block, so a race counts only if every usual shape has it.
__global__ void columnSums(const float *in, float *out) {
  __shared__ float sums[1024];
  const int tid = threadIdx.y * blockDim.x + threadIdx.x;
  sums[tid] = in[tid];
  __syncthreads();
  if (tid < 32) out[threadIdx.x] += sums[tid];
}

__global__ void transposed(const float *in, float *out) {
  __shared__ float tile[32][32];
  tile[threadIdx.y][threadIdx.x] = in[threadIdx.y * 32 + threadIdx.x];
  out[threadIdx.y * 32 + threadIdx.x] = tile[blockDim.y - 1 - threadIdx.y][threadIdx.x]; // expect: shared-race warning
}

void sum(dim3 block, const float *in, float *out) { columnSums<<<1, block>>>(in, out); }
void flip(dim3 block, const float *in, float *out) { transposed<<<1, block>>>(in, out); }
