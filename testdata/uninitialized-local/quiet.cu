namespace cleared_in_a_loop {
__global__ void moments(const float *in, float *out, int n) {
  float sums[4];
  for (int k = 0; k < 4; ++k) sums[k] = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    for (int k = 0; k < 4; ++k) sums[k] += in[4 * i + k];
  for (int k = 0; k < 4; ++k) atomicAdd(out + k, sums[k]);
}
void run(const float *in, float *out, int n) { moments<<<1, 128>>>(in, out, n); }
} // namespace cleared_in_a_loop

namespace cleared_by_new {
__global__ void blend(const float *colours, float *out, int channels) {
  float *behind = new float[channels]();
  for (int c = 0; c < channels; ++c) behind[c] += colours[c];
  out[threadIdx.x] = behind[0];
  delete[] behind;
}
void run(const float *colours, float *out) { blend<<<1, 64>>>(colours, out, 3); }
} // namespace cleared_by_new

namespace from_the_iteration_before {
__global__ void steps(const float *in, float *out, int n) {
  float previous;
  bool hasPrevious = false;
  for (int i = 0; i < n; ++i) {
    if (i > 0) out[i] = in[i] - previous;
    if (hasPrevious) out[i] *= previous;
    previous = in[i];
    hasPrevious |= previous > 0;
  }
}
void run(const float *in, float *out, int n) { steps<<<1, 1>>>(in, out, n); }
} // namespace from_the_iteration_before

namespace broadcast_by_shuffle {
__global__ void append(int *list, int *length, const int *items) {
  int start;
  if (threadIdx.x == 0) start = atomicAdd(length, 32);
  start = __shfl_sync(0xffffffff, start, 0);
  list[start + threadIdx.x] = items[threadIdx.x];
}
void run(int *list, int *length, const int *items) { append<<<1, 32>>>(list, length, items); }
} // namespace broadcast_by_shuffle

namespace used_by_the_same_thread {
__global__ void stamp(int *slots, int *length) {
  int slot;
  if (threadIdx.x == 0) slot = atomicAdd(length, 1);
  __syncthreads();
  if (threadIdx.x < 1) slots[slot] = blockIdx.x;
}
void run(int *slots, int *length) { stamp<<<4, 64>>>(slots, length); }
} // namespace used_by_the_same_thread

namespace set_by_a_callee {
__global__ void rotate(float *angles) {
  float sine, cosine;
  sincosf(angles[threadIdx.x], &sine, &cosine);
  int exponent;
  const float mantissa = frexpf(sine, &exponent);
  angles[threadIdx.x] = mantissa * cosine + exponent;
}
void run(float *angles) { rotate<<<1, 64>>>(angles); }
} // namespace set_by_a_callee

namespace dropped_by_a_choice {
__device__ float either(bool isFirst, float first, float second) { return isFirst ? first : second; }
__global__ void carry(const float *in, float *out) {
  float carried;
  if (threadIdx.x == 0) carried = in[0];
  out[threadIdx.x] = either(threadIdx.x == 0, carried, 0);
}
void run(const float *in, float *out) { carry<<<1, 32>>>(in, out); }
} // namespace dropped_by_a_choice

namespace set_in_parts {
__global__ void lowByte(unsigned *words) {
  unsigned word;
  word &= ~255u;
  word |= words[threadIdx.x] & 255;
  int areAllAlike;
  __match_all_sync(0xffffffff, word & 255, &areAllAlike);
  words[threadIdx.x] = (word & 255) + areAllAlike;
}
void run(unsigned *words) { lowByte<<<1, 32>>>(words); }
} // namespace set_in_parts
