#include "rules/rule.h"
#include "rules/support/file_convention.h"

namespace cudalint {
namespace {

void check(Checks &checks) {
  auto failures = requireOfEachLaunch<OnTensorsDevice>(checks);
  for (const Trace &trace : checks.analysis.traces())
    llvm::append_range(failures, checks.require(CallsOnTensorsDevice{{trace}}));
  const auto isLate = [](const Failure<WrongDevice> &failure) {
    return static_cast<bool>(failure.earlyStream);
  };
  for (const Failure<WrongDevice> &late : llvm::make_filter_range(failures, isLate))
    late.report(late.earlyStream,
                text("'{0}' takes the current stream ahead of its device guard, so that need not "
                     "be a stream of its tensors' device",
                     late.entry().name))
        .note(late.place(), "work is queued in it here")
        .advice("move the guard above this");
  llvm::erase_if(failures, isLate);
  for (const auto &launches : byFile(failures))
    reportConvention(
        launches,
        text("'{0}' launches on the current device, which need not be that of its tensors",
             launches.front().entry().name))
        .advice("start the operator with 'const c10::cuda::CUDAGuard guard(tensor.device());'");
}

} // namespace

extern const Rule missingDeviceGuard{
    .id = "missing-device-guard",
    .summary = "A PyTorch operator launches without making its tensors' device the current one.",
    .why = R"(
PyTorch switches devices for its own operators, but not for an extension's. Given a tensor on
`cuda:1` while `cuda:0` is current, the kernel runs on the wrong GPU. It fails with error 700, or,
with peer access, runs slowly and out of order with the tensor's own stream. Tests on one GPU pass.
A guard that has ended by then, as one with no name does at once, is no help. Nor is one that comes
after the current stream was asked for: each device has its own.

It is a warning, once a file. The fault needs two GPUs and was not run; the repro is written to show
it on two.
)",
    .bad = R"(
#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>

__global__ void mark(float *out) { out[0] = 1.0f; }

void run(torch::Tensor out) {
  mark<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(out.data_ptr<float>());
}
)",
    .good = R"(
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void mark(float *out) { out[0] = 1.0f; }

void run(torch::Tensor out) {
  const c10::cuda::CUDAGuard guard(out.device());
  mark<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(out.data_ptr<float>());
}
)",
    .fix = R"(
Make a `c10::cuda::CUDAGuard` from a tensor's device before asking for the stream or launching.
)",
    .quiet = R"(
- An operator that sets the device in any way, or tests which one is current.
- A launcher whose callers in the project do so, or that is called through a table of back ends.
)",
    .check = check,
};

} // namespace cudalint
