// Two races with two cures: one between warps, and one within a warp.
__global__ void mirrorAndShift(float *values) {
  __shared__ float tile[64], row[64];
  tile[threadIdx.x] = values[threadIdx.x];
  const float mirrored = tile[63 - threadIdx.x]; // expect: shared-race error
  __syncthreads();
  row[threadIdx.x] = mirrored;
  values[threadIdx.x] = row[threadIdx.x ^ 1]; // expect: shared-race warning
}

void run(float *values) { mirrorAndShift<<<1, 64>>>(values); }
