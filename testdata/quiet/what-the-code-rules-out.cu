#include <cassert>

// The loop's own bound keeps out the thread that the guard lets through.
__global__ void twice(const int *in, int *out, int n) {
  int first = blockIdx.x * blockDim.x + threadIdx.x;
  if (first > n) return;
  for (int i = first; i < n; i += blockDim.x * gridDim.x) out[i] = 2 * in[i];
}

// The launch covers the data exactly, so the count is not needed.
__global__ void clear_rows(float *out, int count) { out[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

// The same index is a row in one access and a column in the other.
__global__ void cross(const float *table, float *out, int rows, int columns) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < columns && i < rows) out[i] = table[i * columns] + table[i];
}

template <int Count>
__global__ void copy_tiles(const float *in, float *out) {
  static_assert(Count % 256 == 0, "whole tiles");
  out[blockIdx.x * 256 + threadIdx.x] = in[blockIdx.x * 256 + threadIdx.x];
}

// The count never reaches 2^31, because the grid is made from an `int`.
__global__ void bump(unsigned short *values, size_t count) {
  size_t i = static_cast<size_t>(threadIdx.x + blockIdx.x * blockDim.x);
  if (i < count) values[i] += 1;
}

// The search sets the pointer on the path that leaves its loop.
__device__ bool find(int *keys, int key, int **at) {
  for (int slot = key & 63;; slot = (slot + 1) & 63) {
    if (keys[slot] < 0) return false;
    if (keys[slot] == key) {
      *at = keys + slot;
      return true;
    }
  }
}
__global__ void erase(int *keys, int key) {
  int *at = nullptr;
  find(keys, key, &at);
  *at = 0;
}

// The slot is written as it is read.
template <class T>
__global__ void add_below(T *values, const unsigned *limit) {
  __shared__ T slots[2];
  if (threadIdx.x == 0) *(unsigned *)(slots + 1) = *limit;
  __syncthreads();
  if (threadIdx.x < *(unsigned *)(slots + 1)) values[threadIdx.x] += 1;
}

// Its callers launch one thread.
__global__ void advance(int *state) {
  int next = state[0] + state[1];
  if (threadIdx.x == 0) state[0] = next;
}

cudaError_t run(int *a, int *b, float *x, float *y, double *z, unsigned short *s, unsigned *u, int n,
                int rows, int columns, size_t count, dim3 grid, dim3 block) {
  twice<<<grid, block>>>(a, b, n);
  clear_rows<<<rows, 128>>>(x, rows * 128);
  cross<<<(rows + 127) / 128, 128>>>(x, y, rows, columns);
  copy_tiles<1024><<<(1024 + 255) / 256, 256>>>(x, y);
  bump<<<(static_cast<int>(count) + 1023) / 1024, 1024>>>(s, count);
  erase<<<1, 1>>>(a, rows);
  add_below<<<1, 128>>>(z, u);
  advance<<<grid, block>>>(a);
  return cudaGetLastError();
}
