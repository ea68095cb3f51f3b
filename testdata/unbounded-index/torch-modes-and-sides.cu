#include <torch/extension.h>

__global__ void keep(float *saved) { saved[blockIdx.x] = 1; } // expect: unbounded-index warning

__global__ void keepIfThere(float *saved) {
  if (saved)
    saved[blockIdx.x] = 1;
}

void saveForTraining(torch::Tensor x, bool isTraining) {
  auto saved = torch::empty({isTraining ? x.size(0) : 0}, x.options());
  keep<<<x.size(0), 1>>>(saved.data_ptr<float>());
  keepIfThere<<<x.size(0), 1>>>(saved.data_ptr<float>());
}

__global__ void scale(float *out, const float *scales) {
  out[blockIdx.x] = scales[blockIdx.x]; // expect: unbounded-index warning
}

void scaleRows(float *out, torch::Tensor scales, int rows, bool isPerRow) {
  TORCH_CHECK(scales.is_contiguous());
  if (isPerRow) {
    TORCH_CHECK(scales.numel() == rows);
  } else {
    TORCH_CHECK(scales.numel() == 1);
  }
  scale<<<rows, 1>>>(out, scales.data_ptr<float>());
}

__global__ void markRow(float *marks) { marks[blockIdx.x] = 1; } // expect: unbounded-index warning
__global__ void markRowOfSquare(float *marks) { marks[blockIdx.x] = 1; }

void markRows(torch::Tensor x) {
  auto marks = torch::zeros({x.size(1)}, x.options());
  markRow<<<x.size(0), 1>>>(marks.data_ptr<float>());
  TORCH_CHECK(x.size(0) <= x.size(1));
  markRowOfSquare<<<x.size(0), 1>>>(marks.data_ptr<float>());
}

// Its count of elements is no side of a tensor.
__global__ void touchRow(float *points) { points[blockIdx.x] = 0; }

void touchRows(torch::Tensor points) {
  touchRow<<<points.size(0), 1>>>(points.contiguous().data_ptr<float>());
}

// In a matrix these two are one side.
__global__ void markColumn(float *marks) { marks[blockIdx.x] = 1; }

void markColumns(torch::Tensor x) {
  auto marks = torch::zeros({x.size(-1)}, x.options());
  markColumn<<<x.size(1), 1>>>(marks.data_ptr<float>());
}
