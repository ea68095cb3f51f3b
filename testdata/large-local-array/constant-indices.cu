// An array whose every index is a constant becomes registers. One other index keeps it in memory.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;

template <int N> __device__ void scale(float (&values)[N], float factor) {
#pragma unroll
  for (int k = 0; k < N; ++k) values[k] *= factor;
}
__device__ float at(const float *values, int k) { return values[k]; }

template <int Channels> __global__ void unrolled(float *v, int n) {
  float sums[2][Channels] = {};
  for (int i = 0; i < n; ++i) {
#pragma unroll
    for (int k = 0; k < Channels; ++k)
      for (int half = 0; half < 2; ++half) sums[half][k] += v[i + k + half];
  }
  scale(sums[1], 0.5f);
  sums[0][3] = cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), sums[0][3], cg::plus<float>());
  v[threadIdx.x] = sums[0][3] + at(sums[1], Channels - 1);
}
template __global__ void unrolled<128>(float *, int);

// The outer loop is short, but too large to be unrolled unasked.
__global__ void aroundALongLoop(float *v, int n) {
  float sums[2][128] = {}; // expect: large-local-array warning
  for (int i = 0; i < n; ++i)
    for (int half = 0; half < 2; ++half) {
#pragma unroll
      for (int k = 0; k < 128; ++k) sums[half][k] += v[i + k];
    }
  v[threadIdx.x] = sums[0][3] + sums[1][127];
}

__global__ void indexedInAHelper(float *v, int n) {
  float sums[256]; // expect: large-local-array warning
#pragma unroll
  for (int k = 0; k < 256; ++k) sums[k] = v[k];
  v[threadIdx.x] = at(sums, n);
}

__global__ void countIsAnArgument(float *v, int n) {
  float sums[256] = {}; // expect: large-local-array warning
#pragma unroll
  for (int k = 0; k < n; ++k) sums[k] = v[k];
  v[threadIdx.x] = sums[7];
}

__global__ void keptRolled(float *v) {
  float sums[256]; // expect: large-local-array warning
#pragma unroll 1
  for (int k = 0; k < 256; ++k) sums[k] = v[k];
  v[threadIdx.x] = sums[7];
}

__global__ void farMoreThanTheRegisters(float *v, int n) {
  float sums[1024] = {}; // expect: large-local-array warning
  for (int i = 0; i < n; ++i) {
#pragma unroll
    for (int k = 0; k < 1024; ++k) sums[k] += v[i + k];
  }
#pragma unroll
  for (int k = 0; k < 1024; ++k) v[k + 1024 * threadIdx.x] = sums[k];
}

__global__ void onlyTheStartIsUsed(const float4 *in, float *out) {
  float staged[2048];
  *reinterpret_cast<float4 *>(staged) = in[threadIdx.x];
  for (int k = 0; k < 4; ++k) out[4 * threadIdx.x + k] = staged[k];
}

__device__ void multiply(float *d, unsigned a) {
  asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3},{%4,%4},{%4},{%0,%1,%2,%3};"
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]) : "r"(a));
}

__global__ void fragments(float *out, unsigned a) {
  float sums[80][4] = {};
  for (int k = 0; k < 80; ++k) multiply(sums[k], a);
  out[threadIdx.x] = sums[0][0];
}

__global__ void fragmentPickedAtRunTime(float *out, unsigned a, int stage) {
  float sums[80][4] = {}; // expect: large-local-array warning
  multiply(sums[stage], a);
  out[threadIdx.x] = sums[0][0];
}

__global__ void countComesWithTheLaunch(const float *in, float *out, int count) {
  float staged[2048]; // expect: large-local-array warning
  for (int k = 0; k < count; ++k) staged[k] = in[k];
  for (int k = 0; k < count; ++k) out[count * threadIdx.x + k] = staged[k];
}
void launchWithFew(const float *in, float *out) { countComesWithTheLaunch<<<1, 32>>>(in, out, 4); }
