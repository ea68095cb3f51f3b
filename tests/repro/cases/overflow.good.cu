// The start of the row is computed in 64 bits.
__global__ void lookUp(const float *table, const int *rows, float *out, int width) {
  const long long row = rows[blockIdx.x];
  out[blockIdx.x] = table[row * width];
}

int run(const float *table, const int *rows, float *out, int width) {
  lookUp<<<8, 1>>>(table, rows, out, width);
  return cudaGetLastError();
}
