namespace steps_by_an_index {
__global__ void copy(const float *in, float *out, int n) {
  for (int i = threadIdx.x; i < n; i += blockIdx.x * blockDim.x) // expect: inconsistent-access warning
    out[i] = in[i];
}
} // namespace steps_by_an_index

namespace first_thread_stays_out {
__global__ void sieve(bool *marks, int n) {
  if (threadIdx.x < 2) return;
  for (int i = 2 * threadIdx.x; i < n; i += threadIdx.x) marks[i] = true;
}
} // namespace first_thread_stays_out

namespace start_of_one_thread {
__global__ void append(int *list, int *length, const int *items) {
  int start = 0;
  if (threadIdx.x == 0) start = atomicAdd(length, blockDim.x);
  __syncthreads();
  list[start + threadIdx.x] = items[threadIdx.x]; // expect: inconsistent-access warning
}
} // namespace start_of_one_thread

namespace start_is_passed_on {
__global__ void append(int *list, int *length, const int *items) {
  int start = 0;
  if (threadIdx.x == 0) start = atomicAdd(length, 32);
  list[__shfl_sync(0xffffffff, start, 0) + threadIdx.x] = items[threadIdx.x];
}
} // namespace start_is_passed_on

namespace stride_is_ignored {
__global__ void copyRows(float *out, int outStride, const float *in, int inStride, int columns) {
  for (int column = threadIdx.x; column < columns; column += blockDim.x)
    out[size_t(blockIdx.x) * outStride + column] =
        in[size_t(blockIdx.x) * outStride + column]; // expect: inconsistent-access warning
}
} // namespace stride_is_ignored

namespace each_has_its_stride {
__global__ void copyRows(float *out, int outStride, const float *in, int inStride, int columns) {
  for (int column = threadIdx.x; column < columns; column += blockDim.x)
    out[size_t(blockIdx.x) * outStride + column] = in[size_t(blockIdx.x) * inStride + column];
}
} // namespace each_has_its_stride

namespace data_keeps_the_first_thread_out {
__global__ void sieve(const bool *isPrime, bool *marks, int n) {
  if (!isPrime[threadIdx.x]) return;
  for (int i = 2 * threadIdx.x; i < n; i += threadIdx.x) marks[i] = true;
}
} // namespace data_keeps_the_first_thread_out

namespace clamp_at_an_edge {
__global__ void shift(const bool *isFirst, const float *in, float *out) {
  const int back = threadIdx.x == 0 && isFirst[blockIdx.x] ? 0 : -1;
  out[blockIdx.x * 32 + threadIdx.x] = in[blockIdx.x * 32 + threadIdx.x + back];
}
} // namespace clamp_at_an_edge

namespace stride_of_another_axis {
__global__ void copyRows(float *out, const float *in, size_t rowStride, size_t columnStride) {
  out[blockIdx.x * rowStride + threadIdx.x] = in[blockIdx.x * rowStride + threadIdx.x];
}
} // namespace stride_of_another_axis
