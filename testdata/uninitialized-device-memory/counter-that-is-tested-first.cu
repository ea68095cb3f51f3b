// Data says when the counter is stepped, but never that it is valid.
__global__ void keepPositive(const float *x, int *count, float *kept, int n) {
  for (int i = 0; i < n; ++i)
    if (x[i] > 0 && count[0] < 16) { // expect: uninitialized-device-memory error
      kept[i] = x[i];
      count[0] += 1;
    }
}

void run(const float *x, float *kept) {
  int *count;
  cudaMalloc(&count, sizeof(int));
  keepPositive<<<1, 1>>>(x, count, kept, 100);
}
