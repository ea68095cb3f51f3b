// The copies with a width of 0 are instantiated, but only in arms that their own sizes rule out.
#include <cuda_runtime.h>

constexpr float powerOfTwo(int n) { return n == 0 ? 1.0f : 2.0f * powerOfTwo(n - 1); }

template <class T, int width>
__global__ void scale(T *data, int n) {
  constexpr float bias = powerOfTwo(100);
  const size_t first = (size_t{blockIdx.x} * blockDim.x + threadIdx.x) * width;
  for (size_t i = first; i < first + width && i < n; ++i) data[i] *= bias;
}

template <class T, int width>
cudaError_t launchScale(T *data, int n) {
  scale<T, width><<<width ? (n + 255) / 256 : 0, 256>>>(data, n);
  return cudaGetLastError();
}

template <class T>
cudaError_t dispatch(T *data, int n) {
  const size_t bytes = n * sizeof(T);
  if (16 / sizeof(T) && bytes % 16 == 0) return launchScale<T, 16 / sizeof(T)>(data, n);
  if (2 / sizeof(T) && bytes % 2 == 0) return launchScale<T, 2 / sizeof(T)>(data, n);
  return launchScale<T, 1>(data, n);
}

cudaError_t run(float *data, int n) { return dispatch(data, n); }

template <int threads>
cudaError_t launchWith(float *data) {
  scale<float, 1><<<1, threads>>>(data, threads);
  return cudaGetLastError();
}

template <int threads>
cudaError_t capped(float *data) {
  return !(threads <= 1024) || threads % 32 != 0 ? launchWith<1024>(data) : launchWith<threads>(data);
}

cudaError_t runWide(float *data) { return capped<2048>(data); }

template <int threads>
struct Capped {
  static cudaError_t run(float *data) {
    if (threads > 1024) return launchWith<1024>(data);
    else return launchWith<threads>(data);
  }
};

cudaError_t runWider(float *data) { return Capped<4096>::run(data); }
