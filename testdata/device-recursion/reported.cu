// Cycles of device calls. The mark is on the call that closes the cycle.
#include "../check.cuh"

namespace depth_from_data {
__device__ int root(const int *parents, int node) {
  if (parents[node] == node) return 0;
  return 1 + root(parents, parents[node]); // expect: device-recursion warning
}
__global__ void depths(int *out, const int *parents) { out[threadIdx.x] = root(parents, threadIdx.x); }
void run(int *out, const int *parents) { depths<<<1, 32>>>(out, parents); }
} // namespace depth_from_data

namespace two_functions {
__device__ float shade(const float *mirrors, int surface);
__device__ float trace(const float *mirrors, int surface) { return 0.5f * shade(mirrors, surface + 1); }
__device__ float shade(const float *mirrors, int surface) {
  if (mirrors[surface] == 0.0f) return 1.0f;
  return mirrors[surface] * trace(mirrors, surface); // expect: device-recursion warning
}
__global__ void render(float *out, const float *mirrors) { out[threadIdx.x] = trace(mirrors, threadIdx.x); }
void run(float *out, const float *mirrors) { render<<<1, 32>>>(out, mirrors); }
} // namespace two_functions

namespace method_of_a_tree {
struct Node {
  Node *left, *right;
  __device__ int size() const {
    return 1 + (left ? left->size() : 0) + (right ? right->size() : 0); // expect: device-recursion warning
  }
};
__global__ void measure(int *out, const Node *tree) { *out = tree->size(); }
void run(int *out, const Node *tree) { measure<<<1, 1>>>(out, tree); }
} // namespace method_of_a_tree

// 64 frames of 512 bytes, against a stack of 1 KiB.
namespace known_depth_too_deep {
__device__ float refine(int level) {
  volatile float samples[128];
  samples[level] = level;
  const float finer = level > 0 ? refine(level - 1) : 0.0f; // expect: device-recursion warning
  return finer + samples[level];
}
__global__ void integrate(float *out) { *out = refine(63); }
void run(float *out) { integrate<<<1, 1>>>(out); }
} // namespace known_depth_too_deep

namespace template_for_both_sides {
template <class T> __host__ __device__ T paths(T n) {
  return n < 2 ? T(1) : paths<T>(n - 1) + paths<T>(n - 2); // expect: device-recursion warning
}
__global__ void count(int *a, long *b) {
  *a = paths(*a);
  *b = paths(*b);
}
void run(int *a, long *b) { count<<<1, 1>>>(a, b); }
} // namespace template_for_both_sides
