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
