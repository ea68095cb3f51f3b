__device__ void retry(float *values, float step, int trials = 0) {
  float scratch[4] = {step, step, step, step};
  const int mostTrials = 3;
  if (values[trials] > 0 && trials >= 0)
    if (trials < mostTrials) retry(values, step / 2, trials + 1);
  values[0] += scratch[trials];
}

__device__ void descend(float *values, int level) {
  float scratch[4] = {values[0], values[1], values[2], values[3]};
  if (level < 1000) descend(values, level + 1); // expect: device-recursion warning
  values[0] += scratch[level % 4];
}
