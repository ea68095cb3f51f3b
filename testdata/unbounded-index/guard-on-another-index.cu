__global__ void weigh(const float *weights, const float *bias, float *out, int channels) {
  const int channel = blockIdx.x * 32 + threadIdx.x;
  float sum = 0;
  if (channel < channels)
    sum = bias[channel];
  if (blockIdx.x + threadIdx.x < channels)
    sum += weights[channel]; // expect: unbounded-index warning
  if (channel < channels)
    out[channel] = sum;
}

void run(const float *weights, const float *bias, float *out, int channels) {
  weigh<<<(channels + 31) / 32, 32>>>(weights, bias, out, channels);
}
