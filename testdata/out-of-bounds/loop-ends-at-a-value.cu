__global__ void walk(int *out, int levels) {
  __shared__ int seen[4];
  for (int level = 0;; ++level) {
    seen[level] = level;
    if (level + 1 == levels) return;
  }
}

__global__ void walkDown(int *out, int last) {
  int seen[8];
  for (int level = 7;; level -= 2) {
    seen[level] = out[level];
    out[threadIdx.x] = seen[level];
    if (level == last) break;
  }
}

__global__ void stepsOver(int *out, int last) {
  int seen[8];
  for (int level = 0; level < 100; level += 2) {
    seen[level] = out[level]; // expect: out-of-bounds error
    out[threadIdx.x] = seen[level];
    if (level == last) break;
  }
}

void run(int *out) {
  walk<<<1, 1>>>(out, 3);
  walkDown<<<1, 1>>>(out, 3);
  stepsOver<<<1, 1>>>(out, 3);
}
