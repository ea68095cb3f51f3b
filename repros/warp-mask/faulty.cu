// Eleven lanes return early, and the butterfly sum still reads from them under a full mask.
// outcome: plain, exit 2: of 21 values are wrong
#include "../repro.cuh"

__global__ void countLanes(int *values, int n) {
  const int lane = threadIdx.x;
  if (lane >= n)
    return;
  int sum = 1;
  for (int step = 16; step > 0; step /= 2)
    sum += __shfl_xor_sync(0xffffffff, sum, step);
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

// Each team of 12 lanes is to read from its first lane, but a width must be a power of two.
// outcome: plain bad-width, exit 2: of 32 values are wrong
__global__ void findLeaders(int *isRight) {
  const int lane = threadIdx.x, leader = lane / 12 * 12;
  isRight[lane] = __shfl_sync(0xffffffff, lane, 0, 12) == leader;
}

int teamsOfTwelve() {
  int *isRight = filledOnDevice(32, 0);
  findLeaders<<<1, 32>>>(isRight);
  CHECK(cudaGetLastError());
  return verifyAndFree(isRight, 32, 1);
}

int main(int argc, char **argv) {
  if (argc == 1)
    return idleLanes();
  if (strcmp(argv[1], "bad-width") == 0)
    return teamsOfTwelve();
  return unknownMode(argv[1]);
}
