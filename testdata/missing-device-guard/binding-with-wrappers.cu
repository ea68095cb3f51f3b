// The finding stands at the launcher's call, and not in the destructor that runs after it.
#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>

void *makeView(void *data);
void dropView(void *view);
void launchSmoothing(void *view, cudaStream_t stream);

struct View {
  void *handle;
  ~View() { dropView(handle); }
};

void smooth(torch::Tensor values) {
  cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  const View view{makeView(values.data_ptr<float>())};
  launchSmoothing(view.handle, stream); // expect: missing-device-guard warning
}
