__global__ void lookUp(const float *table, int entries, const int *keys, float *out) {
  extern __shared__ float near[];
  if (threadIdx.x < entries)
    near[threadIdx.x] = table[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = near[keys[threadIdx.x]]; // expect: uninitialized-shared warning
}

__global__ void lookUpChecked(const float *table, int entries, const int *keys, float *out) {
  extern __shared__ float near[];
  if (threadIdx.x < entries)
    near[threadIdx.x] = table[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = near[keys[threadIdx.x]];
}

void run(const float *table, int entries, const int *keys, float *out) {
  lookUp<<<1, 128, entries * sizeof(float)>>>(table, entries, keys, out);
  if (entries <= 128)
    lookUpChecked<<<1, 128, entries * sizeof(float)>>>(table, entries, keys, out);
}
