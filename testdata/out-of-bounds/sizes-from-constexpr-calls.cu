// The compiler has worked the width out, however deep its calls go.
__host__ __device__ constexpr int countUp(int n) { return n == 0 ? 0 : 1 + countUp(n - 1); }

__global__ void shift(float *out) {
  __shared__ float tile[64];
  constexpr int halo = countUp(40);
  tile[threadIdx.x + halo] = out[threadIdx.x]; // expect: out-of-bounds error
}

void run(float *out) { shift<<<1, 32>>>(out); }
