// A count that is multiplied by the size of a narrower type than the buffers hold.
#include <cstdlib>

void upload(int count) {
  float4 *host = (float4 *)malloc(sizeof(float4) * count);
  float4 *points;
  cudaMalloc(&points, sizeof(float) * count);
  cudaMemcpy(points, host, sizeof(float) * count, cudaMemcpyHostToDevice); // expect: copy-size error
}

void uploadFirstQuarter(int count) {
  float4 *host = (float4 *)malloc(sizeof(float4) * 4 * count);
  float4 *points;
  cudaMalloc(&points, sizeof(float4) * count);
  cudaMemcpy(points, host, sizeof(float4) * count, cudaMemcpyHostToDevice);
}
