__global__ void shiftRows(float *rows) { rows[blockIdx.x + 1] = 0.0f; } // expect: out-of-bounds warning

void run(int count) {
  float *rows;
  cudaMalloc(&rows, count * sizeof(float));
  shiftRows<<<count, count>>>(rows);
  cudaFree(rows);
}
