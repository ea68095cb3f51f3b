__global__ void relax(float *values, int rounds) {
  int round;
  if (threadIdx.x == 0) round = 0;
  do {
    values[threadIdx.x] *= 0.5f;
    round = round + 1; // expect: uninitialized-local error
  } while (round < rounds);
}

__global__ void tally(float *values, float *total, int rounds) {
  float sum;
  if (threadIdx.x == 0) sum = 0;
  for (int round = 0; round < rounds; ++round) sum = sum + values[round];
  if (threadIdx.x == 0) *total = sum;
}

void run(float *values, float *total, int rounds) {
  relax<<<1, 64>>>(values, rounds);
  tally<<<1, 64>>>(values, total, rounds);
}
