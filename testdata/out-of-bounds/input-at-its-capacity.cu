__global__ void offsets(int *out, const int *counts, int n) {
  __shared__ int sums[64];
  sums[0] = 0;
  for (int i = 0; i < n; ++i) sums[i + 1] = sums[i] + counts[i]; // expect: out-of-bounds warning
  *out = sums[0];
}

__global__ void offsetsWithRoom(int *out, const int *counts, int n) {
  __shared__ int sums[65];
  sums[0] = 0;
  for (int i = 0; i < n; ++i) sums[i + 1] = sums[i] + counts[i];
  *out = sums[0];
}

void run(int *out, const int *counts, int n) {
  if (n > 64) return;
  offsets<<<1, 1>>>(out, counts, n);
  offsetsWithRoom<<<1, 1>>>(out, counts, n);
}
