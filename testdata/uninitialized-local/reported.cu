namespace sums_never_cleared {
__global__ void moments(const float *in, float *out, int n) {
  float sums[4];
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    for (int k = 0; k < 4; ++k) sums[k] += in[4 * i + k]; // expect: uninitialized-local warning
  for (int k = 0; k < 4; ++k) atomicAdd(out + k, sums[k]);
}
void run(const float *in, float *out, int n) { moments<<<1, 128>>>(in, out, n); }
} // namespace sums_never_cleared

namespace assigned_from_itself {
__global__ void total(const float *in, float *out) {
  float sum;
  for (int i = 0; i < 100; ++i) sum = sum + in[i]; // expect: uninitialized-local error
  *out = sum;
}
void run(const float *in, float *out) { total<<<1, 1>>>(in, out); }
} // namespace assigned_from_itself

namespace from_new {
__global__ void blend(const float *colours, const int *ends, float *out, int channels) {
  float *behind = new float[channels];
  for (int item = ends[threadIdx.x] - 1; item >= 0; --item) {
    if (colours[item * channels] < 0) continue;
    for (int c = 0; c < channels; ++c)
      behind[c] += colours[item * channels + c]; // expect: uninitialized-local warning
  }
  out[threadIdx.x] = behind[0];
  delete[] behind;
}
void run(const float *colours, const int *ends, float *out) { blend<<<1, 64>>>(colours, ends, out, 3); }
} // namespace from_new

namespace shared_left_out {
__global__ void append(int *list, int *length, const int *items) {
  int start;
  if (threadIdx.x == 0) start = atomicAdd(length, 128);
  __syncthreads();
  list[start + threadIdx.x] = items[threadIdx.x]; // expect: uninitialized-local error
}
void run(int *list, int *length, const int *items) { append<<<1, 128>>>(list, length, items); }
} // namespace shared_left_out
