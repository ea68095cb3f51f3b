#include <numeric>

__global__ void stage(int width) {
  extern __shared__ float memory[];
  if (threadIdx.y == 0 && threadIdx.x * 4 < width)
    reinterpret_cast<float4 *>(memory + blockDim.y)[threadIdx.x] = {}; // expect: misaligned-access warning
}

void run(int width) {
  const int warps = (width + 127) / 128;
  if (std::gcd(4, width) == 4 && warps <= 32)
    stage<<<1, dim3(32, warps), (warps + width) * sizeof(float)>>>(width);
}
