// All 32 lanes take part, the idle ones with a zero.
#include "../repro.cuh"

__global__ void countLanes(int *values, int n) {
  const int lane = threadIdx.x;
  int sum = lane < n ? 1 : 0;
  for (int step = 16; step > 0; step /= 2)
    sum += __shfl_xor_sync(0xffffffff, sum, step);
  if (lane < n)
    values[lane] = sum;
}

int idleLanes() {
  const int n = 21;
  int *values;
  CHECK(cudaMalloc(&values, n * sizeof(int)));
  countLanes<<<1, 32>>>(values, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());

  int host[n] = {};
  CHECK(cudaMemcpy(host, values, sizeof(host), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  return verifyAll(host, n, n);
}

// The shuffle names the team's first lane and needs no width.
__global__ void findLeaders(int *isRight) {
  const int lane = threadIdx.x, leader = lane / 12 * 12;
  isRight[lane] = __shfl_sync(0xffffffff, lane, leader) == leader;
}

int teamsOfTwelve() {
  int *isRight = filledOnDevice(32, 0);
  findLeaders<<<1, 32>>>(isRight);
  CHECK(cudaGetLastError());
  return verifyAndFree(isRight, 32, 1);
}

int main() { return idleLanes() || teamsOfTwelve() ? 2 : 0; }
