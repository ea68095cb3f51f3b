// One call that destroys the plan cures all of its buffers.
#include "../check.cuh"

struct Plan {
  float *grid, *weights, *bins;
};

static Plan *makePlan() {
  Plan *plan = new Plan;
  CHECK(cudaMalloc(&plan->grid, 1024)); // expect: device-memory-leak error
  CHECK(cudaMalloc(&plan->weights, 1024));
  CHECK(cudaMalloc(&plan->bins, 1024));
  return plan;
}

void measure() {
  Plan *plan = makePlan();
  CHECK(cudaMemset(plan->grid, 0, 1024));
}
