// A slot that one thread writes and another reads needs a barrier, whatever its place.
namespace transposed_by_inputs {
__global__ void turn(float *data, int heads) {
  extern __shared__ float tile[];
  for (int at = threadIdx.x; at < heads * blockDim.x; at += blockDim.x)
    tile[at / heads * (heads + 1) + at % heads] = data[at];
  for (int head = 0; head < heads; ++head)
    data[head * blockDim.x + threadIdx.x] = tile[threadIdx.x * (heads + 1) + head]; // expect: shared-race warning
}
void run(float *data, int heads) { turn<<<1, 64, 64 * (heads + 1) * 4>>>(data, heads); }
} // namespace transposed_by_inputs

namespace a_row_of_its_own {
__global__ void sum(float *data, int pitch, int length) {
  extern __shared__ float rows[];
  for (int i = 0; i < length; ++i) rows[threadIdx.x * pitch + i] = data[i];
  float total = 0;
  for (int i = 0; i < length; ++i) total += rows[threadIdx.x * pitch + i];
  data[length + threadIdx.x] = total;
}
void run(float *data, int pitch, int length) { sum<<<1, 64, 64 * pitch * 4>>>(data, pitch, length); }
} // namespace a_row_of_its_own

namespace table_reused_after_lookups {
__global__ void weigh(const float *weights, const int *kinds, float *out) {
  __shared__ float table[128];
  table[threadIdx.x] = weights[threadIdx.x];
  __syncthreads();
  float weight = table[kinds[threadIdx.x]];
  table[threadIdx.x] = weight; // expect: shared-race warning
  __syncthreads();
  out[threadIdx.x] = table[127 - threadIdx.x];
}
void run(const float *weights, const int *kinds, float *out) { weigh<<<1, 128>>>(weights, kinds, out); }
} // namespace table_reused_after_lookups

namespace other_part_written_after_lookups {
__global__ void weigh(const float *weights, const int *kinds, float *out) {
  __shared__ float both[256];
  both[threadIdx.x] = weights[threadIdx.x];
  __syncthreads();
  both[128 + threadIdx.x] = both[kinds[threadIdx.x]];
  __syncthreads();
  out[threadIdx.x] = both[255 - threadIdx.x];
}
void run(const float *weights, const int *kinds, float *out) { weigh<<<1, 128>>>(weights, kinds, out); }
} // namespace other_part_written_after_lookups

namespace halved_and_rounded_up {
__global__ void sum(float *data) {
  __shared__ float partial[1024];
  partial[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  for (int left = blockDim.x; left > 1;) {
    int half = (left + 1) >> 1;
    if (threadIdx.x + half < left) partial[threadIdx.x] += partial[threadIdx.x + half]; // expect: shared-race warning
    left = half;
  }
  if (threadIdx.x == 0) data[0] = partial[0];
}
void run(float *data, int threads) { sum<<<1, threads>>>(data); }
} // namespace halved_and_rounded_up

namespace template_of_types_and_flags {
template <class T, bool isScaled>
__global__ void spread(T *out, T gain) {
  __shared__ T first;
  if (threadIdx.x == 0) first = isScaled ? out[0] * gain : out[0];
  out[1 + threadIdx.x] = first; // expect: shared-race warning
}
} // namespace template_of_types_and_flags

namespace block_from_the_caller {
__global__ void spread(float *out) {
  __shared__ float first;
  if (threadIdx.x == 0) first = out[0];
  out[1 + threadIdx.x] = first; // expect: shared-race warning
}
void run(dim3 block, float *out) { spread<<<1, block>>>(out); }
} // namespace block_from_the_caller
