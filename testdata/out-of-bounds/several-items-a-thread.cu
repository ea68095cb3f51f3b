__global__ void halve(float *values, int n) {
  const int first = 4 * (blockIdx.x * 256 + threadIdx.x);
  if (first < n)
    for (int item = 0; item < 4; ++item)
      values[first + item] /= 2; // expect: out-of-bounds warning
}

void halveAll(float *values, int n) { halve<<<(n + 1023) / 1024, 256>>>(values, n); }

__global__ void clear(float4 *values, int n) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (4 * i < n)
    values[i] = {};
}

void clearChecked(float4 *values, int n) {
  if (n % 4 == 0)
    clear<<<(n + 1023) / 1024, 256>>>(values, n);
}

__global__ void clearPadded(float4 *values, int vectors) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i < vectors)
    values[i] = {};
}

void clearRoundedUp(float4 *values, int n) {
  clearPadded<<<(n + 1023) / 1024, 256>>>(values, (n + 3) / 4);
}

// A table of offsets has one more entry than there are rows.
__global__ void lengths(const int *offsets, int *out, int n) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i < n)
    out[i] = offsets[i + 1] - offsets[i];
}

void lengthsOf(const int *offsets, int *out, int n) {
  lengths<<<(n + 255) / 256, 256>>>(offsets, out, n);
}

// Each thread has one result, so there are a quarter as many.
__global__ void pool(float *results, int n) {
  const int thread = blockIdx.x * 256 + threadIdx.x;
  if (4 * thread < n)
    results[thread] = 0;
}

void poolAll(float *results, int n) { pool<<<(n + 1023) / 1024, 256>>>(results, n); }

// The count is one of whole groups.
__global__ void expand(const float *scales, float *out, int n) {
  const int i = 2 * (blockIdx.x * 256 + threadIdx.x);
  if (i < n)
    out[i] = out[i + 1] = scales[i / 32];
}

void expandAll(const float *scales, float *out, int n) {
  expand<<<(n + 511) / 512, 256>>>(scales, out, n);
}
