#include "policy/checks.h"
#include "rules/rule.h"
#include "rules/support/causes.h"

namespace cudalint {
namespace {

std::string cureFor(const Trace &trace, const Object &blank) {
  const bool isTensor = blank.isBlank && !trace.tensorUses.empty();
  return isTensor ? "make it with 'zeros' in place of 'empty'"
                  : "fill it first, with 'cudaMemset' or a copy";
}

void checkUse(Checks &checks, FaultCauses &causes, const Trace &trace, const Use &use) {
  for (const auto &read : checks.require(NotRead{{trace, use}})) {
    const std::string who =
        read.step ? text("'{0}' {1}", read.kernel().name, verbOf(*read.step)) : describe(use);
    const Place place = read.step ? read.step->place : use.place;
    read.report(place,
                text("{0} {1} before anything has written it; fresh memory is often zero, but need "
                     "not be",
                     who, nameOf(*use.object)),
                causes.of(*use.object, place))
        .note(read.step ? use.place : Place(), "launched here")
        .callers(use)
        .origin(*use.object)
        .advice(cureFor(trace, *use.object));
  }
}

void checkOutputs(Checks &checks, FaultCauses &causes) {
  for (const auto &gap : checks.requireOfEachRun<OutputsFilled>()) {
    const Object &output = *gap.step->object;
    gap.report(gap.launch().place,
               text("{0} is returned partly unwritten:{1} no thread of '{2}' writes its {3}",
                    nameOf(output), gap.withInputs(), gap.kernel().name,
                    positionIn(output, gap.witness().offset.value_or(0))),
               causes.of(output, gap.launch().place))
        .note(gap.step->place, "others are written here")
        .origin(output)
        .advice("write every element, or make it with 'zeros' in place of 'empty'");
  }
}

void check(Checks &checks) {
  FaultCauses causes;
  checkOutputs(checks, causes);
  for (const Trace &trace : checks.analysis.traces()) {
    llvm::DenseSet<const Object *> written;
    for (const Use &use : trace.uses) {
      if ((use.object->allocator == Allocator::CudaDevice || use.object->isBlank) &&
          !written.contains(use.object))
        checkUse(checks, causes, trace, use);
      if (use.isWrite)
        written.insert(use.object);
    }
  }
}

} // namespace

extern const Rule uninitializedDeviceMemory{
    .id = "uninitialized-device-memory",
    .summary = "Device memory is read before anything has written to it.",
    .why = R"(
`cudaMalloc` does not clear memory, nor does PyTorch's `empty`. A fresh allocation often holds zeros,
so the first run looks right; a reused one holds old data. The rule reports memory that is read, added
to or copied back before any write.

That is an error. It is a warning when an operator returns an `empty` tensor of which its one launch
leaves the first or the last element unwritten.
)",
    .bad = R"(
__global__ void count(int *total) { atomicAdd(total, 1); }

int run() {
  int *total;
  cudaMalloc(&total, sizeof(int));
  count<<<1, 256>>>(total);
  int result;
  cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(total);
  return result;
}
)",
    .good = R"(
__global__ void count(int *total) { atomicAdd(total, 1); }

int run() {
  int *total;
  cudaMalloc(&total, sizeof(int));
  cudaMemset(total, 0, sizeof(int));
  count<<<1, 256>>>(total);
  int result;
  cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(total);
  return result;
}
)",
    .fix = R"(
Clear the memory with `cudaMemset`, or fill it with a copy or a kernel, before the first read.
)",
    .quiet = R"(
- Memory that an earlier copy, memset or kernel may have written.
- An element that a thread writes before it reads it.
- A read that loaded data may switch off, and work that is only captured in a graph.
- A buffer that was passed to unknown code first.
- An output whose size is rounded, that several launches write, or in which data picks the elements.
- A tail that only an odd size leaves. `--strict` shows it.
)",
    .check = check,
};

} // namespace cudalint
