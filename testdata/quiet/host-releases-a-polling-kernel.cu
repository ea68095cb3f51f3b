// The kernel waits for the host's write, so the host must not wait for the kernel first.
#include "../check.cuh"

__global__ void hold(volatile int *isReleased) {
  while (!*isReleased) {
  }
}

int main() {
  volatile int *isReleased = nullptr;
  CHECK(cudaHostAlloc((void **)&isReleased, sizeof(int), cudaHostAllocPortable));
  *isReleased = 0;
  hold<<<1, 1>>>(isReleased);
  CHECK(cudaGetLastError());
  *isReleased = 1;
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFreeHost((void *)isReleased));
}
