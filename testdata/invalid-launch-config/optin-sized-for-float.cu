// Circular shift of each row in place, through a copy of the row in shared memory.
#include <stdexcept>
#include "../check.cuh"

constexpr int kMaxWidth = 8192;

template <typename T>
__global__ void roll_rows_kernel(T* data, int width, int shift) {
  extern __shared__ __align__(16) unsigned char raw[];
  T* staged = reinterpret_cast<T*>(raw);
  T* row = data + static_cast<size_t>(blockIdx.x) * width;
  for (int i = threadIdx.x; i < width; i += blockDim.x) staged[i] = row[i];
  __syncthreads();
  for (int i = threadIdx.x; i < width; i += blockDim.x) row[i] = staged[(i + shift) % width];
}

template <typename T>
static void roll_rows(T* data, int rows, int width, int shift, cudaStream_t stream) {
  if (width < 1 || width > kMaxWidth) throw std::invalid_argument("unsupported width");
  if (shift < 0 || shift >= width) throw std::invalid_argument("shift out of range");
  if (rows <= 0) return;
  auto kernel = roll_rows_kernel<T>;
  constexpr int kOptIn = kMaxWidth * sizeof(float);
  CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, kOptIn));
  kernel<<<rows, 256, width * sizeof(T), stream>>>(data, width, shift); // expect: invalid-launch-config warning
  CHECK(cudaGetLastError());
}

void roll_rows_f32(float* data, int rows, int width, int shift, cudaStream_t stream) {
  roll_rows(data, rows, width, shift, stream);
}

void roll_rows_f64(double* data, int rows, int width, int shift, cudaStream_t stream) {
  roll_rows(data, rows, width, shift, stream);
}
