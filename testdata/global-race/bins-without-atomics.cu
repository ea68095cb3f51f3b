// A loaded index may be a permutation, unless the kernel shows that it repeats.
__global__ void countLowBits(int *counts, const int *keys) {
  counts[keys[blockIdx.x * 256 + threadIdx.x] & 63] += 1; // expect: global-race warning
}

__global__ void countHeights(int *counts, const float *heights) {
  ++counts[int(heights[blockIdx.x * 256 + threadIdx.x] * 10)]; // expect: global-race warning
}

__global__ void sumAndCount(float *sums, int *counts, const int *owners, const float *x) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  atomicAdd(&counts[owners[i]], 1);
  sums[owners[i]] += x[i]; // expect: global-race warning
}

__global__ void addInNewOrder(float *sums, const int *places, const float *x) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  sums[places[i]] += x[i];
}

__global__ void firstOwnerAdds(float *sums, int *counts, const int *owners, const float *x) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (atomicAdd(&counts[owners[i]], 1) == 0) sums[owners[i]] += x[i];
}

void run(float *sums, int *counts, const int *keys, const float *x) {
  countLowBits<<<4, 256>>>(counts, keys);
  countHeights<<<4, 256>>>(counts, x);
  sumAndCount<<<4, 256>>>(sums, counts, keys, x);
  addInNewOrder<<<4, 256>>>(sums, keys, x);
  firstOwnerAdds<<<4, 256>>>(sums, counts, keys, x);
}

// Numbers that are only stored as floats, a short permutation, and the heads of sorted runs.
__global__ void byStoredIds(float *sums, const float *ids) { sums[int(ids[blockIdx.x * 256 + threadIdx.x])] += 1; }

__global__ void inZigZag(float *sums, const unsigned char *order) {
  if (threadIdx.x < 64) sums[order[threadIdx.x]] += 1;
}

__global__ void endsOfRuns(int *ends, const unsigned char *keys) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (keys[i] != keys[i + 1]) ends[keys[i]] += i;
}

void runQuiet(float *sums, int *ends, const float *ids, const unsigned char *keys) {
  byStoredIds<<<4, 256>>>(sums, ids);
  inZigZag<<<1, 512>>>(sums, keys);
  endsOfRuns<<<4, 256>>>(ends, keys);
}
