__global__ void twoElements(float *out) {
  float values[2048];
  values[0] = out[0];
  values[1] = out[1];
  out[2 + threadIdx.x] = values[0] + values[1];
}

__global__ void shortNest(float *out) {
  float sums[16][16] = {};
  for (int i = 0; i < 16; ++i)
    for (int j = 0; j < 16; ++j) sums[i][j] += out[i] * out[j];
  out[100 + threadIdx.x] = sums[3][4];
}

__global__ void longNest(float *out) {
  float sums[100][8] = {}; // expect: large-local-array warning
  for (int i = 0; i < 100; ++i)
    for (int j = 0; j < 8; ++j) sums[i][j] += out[i] * out[j];
  out[100 + threadIdx.x] = sums[threadIdx.x][4];
}

void run(float *out) {
  twoElements<<<1, 32>>>(out);
  shortNest<<<1, 32>>>(out);
  longNest<<<1, 32>>>(out);
}

// With one thread the index is always 0, which the compiler does not know.
__global__ void ofOneThread(float *out) {
  float row[2048]; // expect: large-local-array warning
  row[threadIdx.x] = out[0];
  out[1] = row[0];
}

void runOne(float *out) { ofOneThread<<<1, 1>>>(out); }
