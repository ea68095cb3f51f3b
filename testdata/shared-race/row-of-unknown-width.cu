// A kernel that shuffles has rows of whole warps, whatever the missing function returns.
#include "../check.cuh"

int lanesOfDevice();
__global__ void rowSums(float *out) {
  __shared__ float sums[4];
  float sum = threadIdx.x + threadIdx.y;
  for (int gap = 16; gap > 0; gap /= 2)
    sum += __shfl_xor_sync(0xffffffff, sum, gap);
  if (threadIdx.x == 0)
    sums[threadIdx.y] = threadIdx.y;
  __syncwarp();
  // Rows of 16 would share a warp with the next, and the last two would be in another.
  sum += sums[(threadIdx.y * blockDim.x + threadIdx.x) / 32];
  __syncthreads();
  if (threadIdx.x + threadIdx.y == 0)
    *out = sums[0] + sum;
}
void run(float *out) {
  rowSums<<<1, dim3(lanesOfDevice(), 4)>>>(out);
  CHECK(cudaGetLastError());
}
