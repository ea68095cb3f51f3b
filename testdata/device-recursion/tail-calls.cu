// Correct: the compiler turns a call in tail position into a jump.
__device__ int bits(long n, int count) { return n <= 1 ? count : bits(n / 2, count + 1); }

__device__ int root(const int *parents, int node) {
  if (parents[node] == node) return node;
  return root(parents, parents[node]);
}

__global__ void label(int *out, const int *parents) { out[0] = bits(root(parents, out[0]), 0); }
void run(int *out, const int *parents) { label<<<1, 1>>>(out, parents); }
