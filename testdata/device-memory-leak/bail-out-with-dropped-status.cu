// The caller counts on success, but the buffer is lost if the function does bail out.
#include "../check.cuh"

bool isReady(int device);

static int prepare() {
  float *scratch;
  CHECK(cudaMalloc(&scratch, 1024)); // expect: device-memory-leak warning
  if (!isReady(0)) return -1;
  CHECK(cudaFree(scratch));
  return 0;
}

void run() { prepare(); }
