// A lock orders what is done under it, and only for the threads of its scope.
#include <cuda/semaphore>

using DeviceLock = cuda::binary_semaphore<cuda::thread_scope_device>;
using BlockLock = cuda::binary_semaphore<cuda::thread_scope_block>;

__global__ void afterSemaphore(int *total, int *visits, DeviceLock *turn) {
  turn->acquire();
  *total += 1;
  turn->release();
  *visits += 1; // expect: global-race warning
}

__global__ void afterSpin(int *total, int *visits, int *taken) {
  while (atomicCAS(taken, 0, 1) != 0) {}
  __threadfence();
  *total += 1;
  __threadfence();
  atomicExch(taken, 0);
  *visits += 1; // expect: global-race warning
}

__global__ void tooNarrow(int *total, BlockLock *turns) {
  turns[blockIdx.x].acquire();
  *total += 1; // expect: global-race warning
  turns[blockIdx.x].release();
}

__global__ void totalOfEachBlock(int *totals, BlockLock *turns) {
  turns[blockIdx.x].acquire();
  totals[blockIdx.x] += 1;
  turns[blockIdx.x].release();
}

__global__ void underAnOuterLock(int *total, int *visits, DeviceLock *outer, BlockLock *inner) {
  outer->acquire();
  inner->acquire();
  *total += 1;
  inner->release();
  *visits += 1;
  outer->release();
}

__global__ void underAnInnerLock(int *total, BlockLock *outer, DeviceLock *inner) {
  outer[blockIdx.x].acquire();
  inner->acquire();
  *total += 1;
  inner->release();
  outer[blockIdx.x].release();
}

__global__ void handOverHand(int *total, int *visits, DeviceLock *first, DeviceLock *second) {
  first->acquire();
  *total += 1;
  second->acquire();
  first->release();
  *visits += 1;
  second->release();
}

__global__ void signalsWhileLocked(int *total, DeviceLock *turn, DeviceLock *started) {
  turn->acquire();
  started[blockIdx.x * blockDim.x + threadIdx.x].release();
  *total += 1;
  turn->release();
}

__device__ void lock(DeviceLock *turn) { turn->acquire(); }
__device__ void unlock(DeviceLock *turn) { turn->release(); }

__global__ void twiceByHelpers(int *total, int *visits, DeviceLock *turn) {
  lock(turn);
  *total += 1;
  unlock(turn);
  lock(turn);
  *visits += 1;
  unlock(turn);
}

void run(int *total, int *visits, int *taken, DeviceLock *wide, BlockLock *narrow) {
  afterSemaphore<<<4, 64>>>(total, visits, wide);
  afterSpin<<<4, 64>>>(total, visits, taken);
  tooNarrow<<<4, 64>>>(total, narrow);
  totalOfEachBlock<<<4, 64>>>(total, narrow);
  underAnOuterLock<<<4, 64>>>(total, visits, wide, narrow);
  underAnInnerLock<<<4, 64>>>(total, narrow, wide);
  handOverHand<<<4, 64>>>(total, visits, wide, wide + 1);
  signalsWhileLocked<<<4, 64>>>(total, wide, wide + 1);
  twiceByHelpers<<<4, 64>>>(total, visits, wide);
}
