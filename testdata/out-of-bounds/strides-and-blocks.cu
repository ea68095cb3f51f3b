__global__ void inclusive(float *out, const float *in, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i <= n; i += gridDim.x * blockDim.x)
    out[i] = in[i]; // expect: out-of-bounds warning
}
__global__ void offsets(int *starts, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i <= n; i += gridDim.x * blockDim.x) starts[i] = i;
}
__global__ void pads(float *out, int n) {
  const int i = (blockIdx.x * 256 + threadIdx.x) * 4;
  for (int item = 0; item < 4 && i < n; ++item) out[i + item] = i + item < n ? 1.0f : 0.0f;
}
__global__ void exclusive(float *out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) out[i] = 1;
}
__global__ void vectorTail(float *out, int n) {
  for (int i = blockIdx.x * 256 + threadIdx.x; i * 4 < n; i += gridDim.x * 256)
    reinterpret_cast<float4 *>(out)[i] = make_float4(0, 0, 0, 0); // expect: out-of-bounds warning
}
__global__ void countOfVectors(float *out, int n) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i * 4 < n) reinterpret_cast<float4 *>(out)[i] = make_float4(0, 0, 0, 0); // expect: out-of-bounds warning
}
__global__ void narrowerThanBlock(float *out, int n) {
  __shared__ float row[256];
  row[threadIdx.x] = n; // expect: out-of-bounds warning
  __syncthreads();
  if (threadIdx.x == 0) *out = row[0];
}
__global__ void afterBlocksLeave(float *out, const int *slots) {
  __shared__ float row[128];
  if (slots[blockIdx.x] < 0) return;
  row[threadIdx.x] = 1; // expect: out-of-bounds warning
  __syncthreads();
  if (threadIdx.x == 0) out[blockIdx.x] = row[0];
}

void run(float *out, const float *in, int *slots, int n) {
  inclusive<<<min((n + 255) / 256, 4096), 256>>>(out, in, n);
  offsets<<<(n + 255) / 256, 256>>>(slots, n);
  pads<<<((n + 3) / 4 + 255) / 256, 256>>>(out, n);
  exclusive<<<min((n + 255) / 256, 4096), 256>>>(out, n);
  vectorTail<<<(n + 1023) / 1024, 256>>>(out, n);
  countOfVectors<<<((n + 3) / 4 + 255) / 256, 256>>>(out, n);
  narrowerThanBlock<<<1, min(n, 512)>>>(out, n);
  afterBlocksLeave<<<4, 256>>>(out, slots);
}
