// One look at the last error covers the unchecked calls before it, but not past a launch.
#include "../check.cuh"
__global__ void step(int *state) { ++*state; }
void transferTerritory(int);

void covered(int **state) {
  cudaMalloc(state, sizeof(int));
  cudaMemset(*state, 0, sizeof(int));
  CHECK(cudaGetLastError());
}

void tooLate(int *state) {
  cudaMemset(state, 0, sizeof(int)); // expect: unchecked-call warning
  step<<<1, 1>>>(state);
  CHECK(cudaGetLastError());
}

// "err" inside a word does not name a check.
void notACheck(int *state) {
  cudaMemset(state, 0, sizeof(int)); // expect: unchecked-call warning
  transferTerritory(1);
}
