#include "rules/rule.h"
#include "rules/support/file_convention.h"

namespace cudalint {
namespace {

void check(Checks &checks) {
  const auto cureOf = [](const Failure<LayoutFault> &use) {
    return std::tuple(use.place().file, use.isAlignment, use.made != nullptr);
  };
  for (const auto &uses : groupedBy(checks.requireOfEachRun<LayoutSeenTo>(), cureOf)) {
    const Failure<LayoutFault> &first = uses.front();
    const std::string name = nameOf(*first.use->buffer);
    if (first.made) {
      reportConvention(uses,
                       text("{1} gets the strides of a tensor that need not be contiguous, but "
                            "'{0}' takes it to be, so its elements end up in the wrong order",
                            first.kernel().name, name))
          .note(first.step->place, "the kernel uses it here")
          .advice("make it like the contiguous copy, not like the original");
      continue;
    }
    reportConvention(
        uses, first.isAlignment
                  ? text("'{0}' takes {1} to be aligned to {2} bytes, which a slice need not be; "
                         "it then fails with error 716",
                         first.kernel().name, name, first.step->type->alignment)
                  : text("'{0}' takes {1} to be contiguous, and no C++ code sees to that; given a "
                         "transposed, sliced or expanded tensor it uses the wrong elements",
                         first.kernel().name, name))
        .note(first.step->place, "the kernel uses it here")
        .advice(text("add 'TORCH_CHECK({0})'{1}", first.needs(),
                     first.isAlignment ? "" : ", or work on '.contiguous()'"));
  }
}

} // namespace

extern const Rule tensorLayout{
    .id = "tensor-layout",
    .summary = "A PyTorch operator takes a tensor to be contiguous or aligned, and does not check.",
    .why = R"(
`data_ptr()` gives the first element and says nothing of the others. A transposed or sliced tensor,
and the expanded gradient of a `sum()`, have other strides, so a kernel that counts elements reads the
wrong ones or leaves the buffer. A slice may also start at an address that vector loads refuse,
and `contiguous()` leaves it there.
`empty_like` hands a transposed tensor's strides on to the output.

Each of the three is a warning, once a file. It is given where the operator sees to the contiguity or the address of
another tensor, or is bound to Python in the same file. `--strict` and `--contracts` show the rest.
)",
    .bad = R"(
#include <torch/extension.h>

__global__ void add(float *out, const float *in) { out[threadIdx.x] += in[threadIdx.x]; }

void run(torch::Tensor out, torch::Tensor in, cudaStream_t stream) {
  TORCH_CHECK(out.is_contiguous() && out.numel() == 256 && in.numel() == 256);
  add<<<1, 256, 0, stream>>>(out.data_ptr<float>(), in.data_ptr<float>());
}
)",
    .good = R"(
#include <torch/extension.h>

__global__ void add(float *out, const float *in) { out[threadIdx.x] += in[threadIdx.x]; }

void run(torch::Tensor out, torch::Tensor in, cudaStream_t stream) {
  TORCH_CHECK(out.is_contiguous() && out.numel() == 256 && in.numel() == 256);
  TORCH_CHECK(in.is_contiguous());
  add<<<1, 256, 0, stream>>>(out.data_ptr<float>(), in.data_ptr<float>());
}
)",
    .fix = R"(
Check `is_contiguous()`, work on the result of `contiguous()`, or pass the strides to the kernel.
Before vector loads, test the address, and fall back on scalar ones.
)",
    .quiet = R"(
- A tensor whose strides or contiguity the operator, or every caller in the project, asks for.
- A tensor that the operator makes itself, and one of which only the first element is used.
)",
    .check = check,
};

} // namespace cudalint
