#include <torch/extension.h>

__global__ void mark(float *out) { out[0] = 1; }

static void passed(float *out, cudaStream_t stream = nullptr) { mark<<<1, 1, 0, stream>>>(out); }
static void dropped(float *out, cudaStream_t stream = nullptr) { mark<<<1, 1, 0, stream>>>(out); } // expect: wrong-stream warning

void passes(at::Tensor out) { passed(out.data_ptr<float>(), at::cuda::getCurrentCUDAStream()); }
void drops(at::Tensor out) { dropped(out.data_ptr<float>()); }
