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

__global__ void pad(int *out) {
  __shared__ int bytes[64];
  int length = 33;
  while (length % 8) bytes[length++] = 0;
  out[0] = length;
}

__global__ void padTooFar(int *out) {
  __shared__ int bytes[36];
  int length = 33;
  while (length % 8) bytes[length++] = 0; // expect: out-of-bounds error
  out[0] = length;
}

__global__ void climb() {
  __shared__ int tree[64];
  for (int node = 64;; node /= 2) {
    tree[node - 1] = node;
    if (node == 1) break;
  }
}

__global__ void descend() {
  __shared__ int tree[8];
  for (int node = 1;; node *= 2) {
    if (node > 8) break;
    tree[node - 1] = node;
  }
}

void runOthers(int *out) {
  pad<<<1, 1>>>(out);
  padTooFar<<<1, 1>>>(out);
  climb<<<1, 1>>>();
  descend<<<1, 1>>>();
}
