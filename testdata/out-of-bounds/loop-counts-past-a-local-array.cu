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

// So do the digits that are left, and a test ahead of the access.
__global__ void findDigit(const unsigned *counts, unsigned *out) {
  unsigned totals[6];
  for (int i = 0; i < 6; ++i) totals[i] = counts[i];
  unsigned digits = counts[6] & 0xffffff;
  for (int i = 0; i < 12; ++i) {
    if (totals[i] > 9) out[threadIdx.x] = i;
    digits >>= 4;
    if (digits == 0) break;
  }
  for (int i = 0; i < 12; ++i)
    if ((counts[7] >> i & 1) && totals[i] > 9) break;
}

void runFind(const unsigned *counts, unsigned *out) { findDigit<<<1, 32>>>(counts, out); }
