// Only the first thread's counter decides.
__global__ void relax(float *v, int rounds) {
  int round;
  if (threadIdx.x == 0) round = 0;
  do {
    v[threadIdx.x] *= 0.5f;
    round += 1;
  } while (__syncthreads_or(threadIdx.x == 0 && round < rounds));
}

void run(float *v, int rounds) { relax<<<1, 64>>>(v, rounds); }
