__global__ void locate(const unsigned *counts, unsigned *out) {
  unsigned totals[6];
  for (int i = 0; i < 6; ++i) totals[i] = counts[i];
  unsigned rest = threadIdx.x;
  for (int i = 0; i < 12; ++i) {
    if (rest < totals[i]) break; // expect: out-of-bounds warning
    rest -= totals[i];
  }
  out[threadIdx.x] = rest;
}

// The loaded count says where the array ends.
__global__ void sumSome(const unsigned *counts, unsigned *out) {
  unsigned totals[6];
  for (int i = 0; i < 6; ++i) totals[i] = counts[i];
  const int used = counts[6];
  unsigned sum = 0;
  for (int i = 0; i < 12; ++i) {
    if (i >= used) break;
    sum += totals[i];
  }
  out[threadIdx.x] = sum;
}

void run(const unsigned *counts, unsigned *out) {
  locate<<<1, 32>>>(counts, out);
  sumSome<<<1, 32>>>(counts, out);
}
