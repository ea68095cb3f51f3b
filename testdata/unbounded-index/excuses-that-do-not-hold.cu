// Neither a later remainder nor a function that works on the buffer pads the size.
int prepare(float *values, int n);
int padded(int n);

__global__ void fillAfterOthers(float *values) { values[blockIdx.x * 64 + threadIdx.x] = 1; } // expect: unbounded-index warning
__global__ void fillUnnamed(float *values) { values[blockIdx.x * 64 + threadIdx.x] = 1; } // expect: unbounded-index warning
__global__ void fillPadded(float *values) { values[blockIdx.x * 64 + threadIdx.x] = 1; }

// Each block clears a row of its own, whose length has nothing to do with the grid.
__global__ void clearRows(float *rows, int width) {
  for (int i = threadIdx.x; i < width; i += 64) rows[size_t{blockIdx.x} * width + i] = 0;
}

bool run(float *values, int n) {
  prepare(values, n);
  fillAfterOthers<<<(n + 63) / 64, 64>>>(values);
  return n % 64 == 0;
}

void withHandle(unsigned long handle, int n) { fillUnnamed<<<(n + 63) / 64, 64>>>((float *)handle); }

void withPadding(int n) {
  float *values;
  cudaMalloc(&values, padded(n) * sizeof(float));
  fillPadded<<<(n + 63) / 64, 64>>>(values);
}

void withRows(float *rows, int n, int width) { clearRows<<<(n + 63) / 64, 64>>>(rows, width); }
