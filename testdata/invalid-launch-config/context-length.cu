// Shared memory grows with a length that is held to a capacity, beside a batch in the grid's y.
#include <algorithm>
#include <vector>

struct Attention {
  int batch, step, capacity, headSize;
  float *out;
};

__global__ void attend(Attention call) {
  extern __shared__ float scores[];
  call.out[threadIdx.x * call.batch + blockIdx.y] = 0;
  for (int at = threadIdx.x; at < min(call.step, call.capacity); at += 256) scores[at] = 0;
}

cudaError_t attendAll(const Attention &call) {
  const size_t bytes = std::max(4 * std::min(call.step, call.capacity), 8 * call.headSize);
  if (call.step < 32) {
    attend<<<dim3(8, call.batch), 256, bytes>>>(call); // expect: invalid-launch-config warning
  } else {
    attend<<<dim3(8, call.batch), 256, bytes>>>(call); // expect: invalid-launch-config warning
  }
  return cudaGetLastError();
}

__global__ void touch(float *out) { out[threadIdx.x] = 0; }

// A negative index counts from the end, through unsigned arithmetic.
long extent(const std::vector<long> &shape, long axis) {
  if (axis < 0) axis = shape.size() + axis;
  if (axis >= long(shape.size())) throw "no such axis";
  return shape[axis];
}

cudaError_t touchRows(const std::vector<long> &shape, float *out) {
  if (extent(shape, -1) > 0) touch<<<1, 2048>>>(out); // expect: invalid-launch-config error
  return cudaGetLastError();
}
