template <bool Masked> __global__ void apply(float *out, const float *mask, const int *picks) {
  const int i = threadIdx.x;
  if (picks[i] > 0) {
    if (mask != nullptr) out[i] = mask[i];
  } else {
    if constexpr (Masked) out[i] = -mask[i];
  }
}

__global__ void applyAlways(float *out, const float *mask, const int *picks) {
  const int i = threadIdx.x;
  if (picks[i] > 0) {
    if (mask != nullptr) out[i] = mask[i];
  } else {
    out[i] = -mask[i]; // expect: inconsistent-access warning
  }
}

void run(float *out, const float *mask, const int *picks, bool isMasked) {
  if (isMasked) {
    apply<true><<<1, 32>>>(out, mask, picks);
  } else {
    apply<false><<<1, 32>>>(out, nullptr, picks);
  }
  applyAlways<<<1, 32>>>(out, mask, picks);
}
