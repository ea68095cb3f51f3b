#include <torch/extension.h>

template <class T> __global__ void sumColumns(T *sums, const T *rows) { atomicAdd(sums + threadIdx.x, rows[threadIdx.x]); } // expect: uninitialized-device-memory error
__global__ void addOnce(float *sums, const float *rows) { atomicAdd(sums + threadIdx.x, rows[threadIdx.x]); }

at::Tensor intoEmpty(at::Tensor rows) {
  at::Tensor sums = at::empty({64}, rows.options());
  AT_DISPATCH_FLOATING_TYPES(rows.scalar_type(), "sum", [&] {
    sumColumns<<<8, 64>>>(sums.data_ptr<scalar_t>(), rows.data_ptr<scalar_t>());
  });
  return sums;
}

void prepare(at::Tensor &sums);

void intoFilled(at::Tensor rows, int way) {
  at::Tensor zeros = at::zeros({64}, rows.options());
  at::Tensor cleared = at::empty({64}, rows.options());
  at::Tensor typed = at::empty({64}, rows.options().dtype(at::kFloat));
  at::Tensor set = rows.new_empty({64});
  at::Tensor prepared = at::empty_like(rows);
  cleared.zero_();
  typed.view({8, 8}).fill_(0);
  cudaMemset(set.data_ptr(), 0, 256);
  prepare(prepared);
  addOnce<<<8, 64>>>(zeros.data_ptr<float>(), rows.data_ptr<float>());
  addOnce<<<8, 64>>>(cleared.data_ptr<float>(), rows.data_ptr<float>());
  addOnce<<<8, 64>>>(typed.data_ptr<float>(), rows.data_ptr<float>());
  addOnce<<<8, 64>>>(set.data_ptr<float>(), rows.data_ptr<float>());
  addOnce<<<8, 64>>>(prepared.data_ptr<float>(), rows.data_ptr<float>());
}
