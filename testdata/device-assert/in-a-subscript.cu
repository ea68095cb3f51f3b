// A container's own bounds check is for debug builds. A helper's is what keeps a loaded index in.
#include <cassert>

struct View {
  float *data;
  int size;
  __device__ float &operator[](int at) const {
    assert(at < size);
    return data[at];
  }
};

__device__ float lookUp(const float *table, int size, int at) {
  assert(at < size); // expect: device-assert warning
  return table[at];
}

__global__ void gather(View view, const int *ids, float *out) {
  out[threadIdx.x] = view[ids[threadIdx.x]] + lookUp(view.data, view.size, ids[threadIdx.x]);
}

void run(View view, const int *ids, float *out) { gather<<<1, 32>>>(view, ids, out); }
