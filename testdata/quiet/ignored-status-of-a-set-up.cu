// A caller that drops a set-up's status counts on success, so the plan has the rank it was given.
#include "../check.cuh"

struct Plan {
  int rank;
  float tolerance;
};

int chooseKernel(float tolerance);

__global__ void scale(float *x) { x[threadIdx.x] *= 2.0f; }
__global__ void scaleBoth(float *x, float *y) { x[threadIdx.x] *= y[threadIdx.x]; }

int fill(Plan *plan, int rank) {
  int status = chooseKernel(plan->tolerance);
  if (status > 1) return status;
  plan->rank = rank;
  return 0;
}

int makePlan(Plan *plan, int rank) { return fill(plan, rank); }

int main() {
  Plan *plan = new Plan;
  float *x, *y;
  CHECK(cudaMalloc(&x, 64 * sizeof(float)));
  CHECK(cudaMalloc(&y, 8 * sizeof(float)));
  CHECK(cudaMemset(x, 0, 64 * sizeof(float)));
  makePlan(plan, 1);
  if (plan->rank == 1)
    scale<<<1, 64>>>(x);
  else
    scaleBoth<<<1, 64>>>(x, y);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  delete plan;
}

cudaError_t withStoredStatus(float *x) {
  Plan plan;
  float *y;
  CHECK(cudaMalloc(&y, 8 * sizeof(float)));
  int status = makePlan(&plan, 1);
  if (plan.rank != 1) scaleBoth<<<1, 64>>>(x, y);
  CHECK(cudaGetLastError());
  return cudaFree(y);
}
