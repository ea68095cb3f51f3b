#include "../check.cuh"

__global__ void count(const int *keys, int *counts, int *others, int bins) {
  const int key = keys[threadIdx.x];
  atomicAdd(&counts[max(0, min(key, bins))], 1); // expect: out-of-bounds warning
  atomicAdd(&others[max(0, min(key, bins - 1))], 1);
}

void histogram(const int *keys, int bins) {
  int *counts, *others;
  CHECK(cudaMalloc(&counts, bins * sizeof(int)));
  CHECK(cudaMalloc(&others, bins * sizeof(int)));
  count<<<1, 256>>>(keys, counts, others, bins);
}

template <class T>
struct Span {
  size_t length;
  T *items;
};

__global__ void lastStep(Span<int> values) {
  values.items[0] = values.items[values.length - 1];
  values.items[0] -= values.items[values.length]; // expect: out-of-bounds warning
}

void step(Span<int> values) { lastStep<<<1, 1>>>(values); }

struct OffsetSpan {
  const int *offsets;
  int rows;
};

__global__ void total(OffsetSpan table, int *out) { *out = table.offsets[table.rows]; }

void totalOf(OffsetSpan table, int *out) { total<<<1, 1>>>(table, out); }
