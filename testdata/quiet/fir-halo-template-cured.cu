// Header-style causal FIR filter. One block filters one tile; the bindings launch it with kBlock threads.
#include <cassert>
#include <cuda_runtime.h>

template <typename T, int kBlock, int kTaps>
__global__ void __launch_bounds__(kBlock) causal_fir(const T *signal, const T *taps, T *out, size_t length) {
  static_assert(kTaps <= kBlock, "one thread loads one tap");
  assert(blockDim.x == kBlock);
  constexpr int kHalo = kTaps - 1;
  __shared__ T window[kBlock + kHalo];
  __shared__ T coeff[kTaps];

  const int tid = threadIdx.x;
  const size_t start = static_cast<size_t>(blockIdx.x) * kBlock;
  const size_t pos = start + tid;

  if (tid < kTaps) coeff[tid] = taps[tid];
  if (tid < kHalo) {
    const bool inside = pos >= kHalo && pos - kHalo < length;
    window[tid] = inside ? signal[pos - kHalo] : T(0);
  }
  window[kHalo + tid] = pos < length ? signal[pos] : T(0);
  __syncthreads();

  T acc = T(0);
#pragma unroll
  for (int k = 0; k < kTaps; ++k) acc += coeff[k] * window[kHalo + tid - k];
  if (pos < length) out[pos] = acc;
}

template __global__ void causal_fir<float, 128, 9>(const float *, const float *, float *, size_t);
