// A fence orders one thread's accesses. It makes no other thread wait.
__global__ void reverse(const float *in, float *scratch, float *out) {
  scratch[threadIdx.x] = in[threadIdx.x]; // expect: global-race error
  __threadfence();
  out[threadIdx.x] = scratch[255 - threadIdx.x];
}

__global__ void reverseAfterBarrier(const float *in, float *scratch, float *out) {
  scratch[threadIdx.x] = in[threadIdx.x];
  __threadfence();
  __syncthreads();
  out[threadIdx.x] = scratch[255 - threadIdx.x];
}

__global__ void readIfAnnounced(float *value, volatile int *isReady, float *out) {
  if (threadIdx.x == 0) {
    *value = 1;
    __threadfence();
    *isReady = 1;
  } else if (threadIdx.x == 64 && *isReady) {
    *out = *value;
  }
}

void run(const float *in, float *scratch, float *out, int *isReady) {
  reverse<<<1, 256>>>(in, scratch, out);
  reverseAfterBarrier<<<1, 256>>>(in, scratch, out);
  readIfAnnounced<<<1, 128>>>(scratch, isReady, out);
}
