#include "../check.cuh"

struct Vector {
  double *onHost, *onDevice;
  size_t length, bytes;
};

void download(const Vector &vector) {
  CHECK(cudaMemcpy(vector.onHost, vector.onDevice, vector.length * sizeof(double), cudaMemcpyDefault));
  CHECK(cudaMemcpy(vector.onHost, vector.onDevice, vector.bytes, cudaMemcpyDefault));
}

void upload(const Vector &vector) {
  CHECK(cudaMemcpy(vector.onDevice, vector.onHost, vector.length, cudaMemcpyDefault)); // expect: copy-size warning
}
