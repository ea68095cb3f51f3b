// Groups overlap only at a size for which the load before is misaligned.
__global__ void add(const char *in, float *sums, int groupSize) {
  const int own = threadIdx.x * 16;
  if (own >= groupSize)
    return;
  const float4 four = *reinterpret_cast<const float4 *>(in + blockIdx.x * groupSize + own);
  for (int part = 0; part < 16; ++part)
    sums[blockIdx.x * groupSize + own + part] += four.x;
}

void run(const char *in, float *sums, int groupSize) {
  if (groupSize % 2 == 1)
    add<<<4, (groupSize + 15) / 16>>>(in, sums, groupSize);
}
