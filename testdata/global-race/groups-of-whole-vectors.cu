// Groups overlap only at a size for which the load before is misaligned.
__global__ void add(const char *in, float *sums, int groupSize) {
  const int first = blockIdx.x * groupSize + threadIdx.x * 16;
  const float4 four = *reinterpret_cast<const float4 *>(in + first);
  sums[first] = four.x + four.y + sums[first + 8];
}

void run(const char *in, float *sums, int groupSize) {
  add<<<4, (groupSize + 15) / 16>>>(in, sums, groupSize);
}
