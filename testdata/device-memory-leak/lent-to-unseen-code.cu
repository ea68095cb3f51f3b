// What is freed after a call was only lent to it.
#include "../check.cuh"

void prepare(float *scratch);
void giveUp(float *scratch);

bool lends(int mode) {
  float *scratch;
  CHECK(cudaMalloc(&scratch, 1024)); // expect: device-memory-leak warning
  prepare(scratch);
  if (mode == 1) return false;
  CHECK(cudaFree(scratch));
  return true;
}

bool handsOver(int mode) {
  float *scratch;
  CHECK(cudaMalloc(&scratch, 1024));
  if (mode == 1) {
    giveUp(scratch);
    return false;
  }
  CHECK(cudaFree(scratch));
  return true;
}

bool adopt(float *values);
bool start();

bool freesOnlyIfRefused() {
  float *values;
  CHECK(cudaMalloc(&values, 1024));
  if (adopt(values)) return true;
  CHECK(cudaFree(values));
  return false;
}

bool freesOnlyOnFailure() {
  float *values;
  CHECK(cudaMalloc(&values, 1024));
  giveUp(values);
  if (!start()) {
    CHECK(cudaFree(values));
    return false;
  }
  return true;
}
