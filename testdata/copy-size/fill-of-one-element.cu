__global__ void countRows(const float *in, int *counts) {
  if (in[blockIdx.x * 128 + threadIdx.x] > 0) atomicAdd(counts + blockIdx.x, 1);
}
__global__ void countAll(const float *in, int *count) {
  if (in[blockIdx.x * 128 + threadIdx.x] > 0) atomicAdd(count, 1);
}

void firstOnly(const float *in, int *counts, int rows) {
  cudaMemset(counts, 0, sizeof(int)); // expect: copy-size warning
  countRows<<<rows, 128>>>(in, counts);
}

void eachRow(const float *in, int *counts, int rows) {
  cudaMemset(counts, 0, rows * sizeof(int));
  countRows<<<rows, 128>>>(in, counts);
}

void oneCounter(const float *in, int *count, int rows) {
  cudaMemset(count, 0, sizeof(int));
  countAll<<<rows, 128>>>(in, count);
}

__global__ void storeEnds(int *offsets) { atomicExch(offsets + blockIdx.x + 1, blockIdx.x); }

void firstOffset(int *offsets, int rows) {
  cudaMemset(offsets, 0, sizeof(int));
  storeEnds<<<rows, 1>>>(offsets);
}
