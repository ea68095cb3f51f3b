// No call here takes this copy, but other files may.
__global__ void clear(float *values) { values[threadIdx.x] = 0; }

template <int threads>
void launchWith(float *values) {
  clear<<<1, threads>>>(values); // expect: invalid-launch-config error
}

template void launchWith<2048>(float *);

template <int threads>
void capped(float *values) {
  if (threads > 1024)
    launchWith<1024>(values);
  else
    launchWith<threads>(values);
}

void run(float *values) { capped<2048>(values); }
