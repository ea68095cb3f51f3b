// Threads that take turns by libcu++ do not race. A relaxed operation orders nothing.
#include <cuda/atomic>
#include <cuda/semaphore>

using Semaphore = cuda::binary_semaphore<cuda::thread_scope_device>;

__global__ void bySemaphore(int *total, Semaphore *turn) {
  turn->acquire();
  *total += 1;
  turn->release();
}

__global__ void byFlag(int *total, int *taken) {
  cuda::atomic_ref<int, cuda::thread_scope_device> flag(*taken);
  while (flag.exchange(1, cuda::memory_order_acquire) != 0) {}
  *total += 1;
  flag.store(0, cuda::memory_order_release);
}

__global__ void onlyCounts(int *total, int *visits) {
  cuda::atomic_ref<int>(*visits).fetch_add(1, cuda::memory_order_relaxed);
  *total += 1; // expect: global-race error
}

void run(int *total, int *other, Semaphore *turn) {
  bySemaphore<<<2, 64>>>(total, turn);
  byFlag<<<2, 64>>>(total, other);
  onlyCounts<<<2, 64>>>(total, other);
}
