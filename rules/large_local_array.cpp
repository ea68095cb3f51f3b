#include "analysis/limits.h"
#include "model/walk.h"
#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

/// The threads that an H100 can hold at once. The driver reserves local memory for all of them.
constexpr Int residentThreads = Int{132} * 2048;

/// The way back to a kernel, on which some call chooses a template's size.
void noteFirstCalls(Draft &draft, Program &program, const Function *callee) {
  for (const Function *caller : llvm::reverse(program.deviceFunctions()))
    forEachNode(caller->body, [&](const Node &node) {
      if (node.op == Op::Call && node.function == callee && caller != callee) {
        draft.note(node.place, text("in this call of '{0}'", callee->name));
        callee = caller;
      }
    });
}

void check(Checks &checks) {
  for (const Function *function : checks.analysis.program.deviceFunctions())
    for (const auto &arrays : checks.require(ArraysFit{{function->place}, *function})) {
      const std::string outcome =
          arrays.bytes > mostLocalBytesPerThread
              ? text("over the limit of {0}, so the launch is refused",
                     amountOf(mostLocalBytesPerThread))
              : text("for which the driver reserves {0} on a GPU with 132 SMs",
                     amountOf(arrays.bytes * residentThreads));
      Draft draft = arrays.report(
          arrays.largest->place,
          text("with '{0}', each thread in '{1}' has {2} of local arrays, {3}",
               arrays.largest->name, function->name, amountOf(arrays.bytes), outcome));
      for (const Function *holder : checks.analysis.program.reachableFrom(function))
        if (holder->isInstantiation && holder->extent.contains(arrays.largest->place))
          noteFirstCalls(draft, checks.analysis.program, holder);
      draft.advice(
          "work on smaller pieces, or use shared memory or a scratch buffer from the host");
    }
}

} // namespace

extern const Rule largeLocalArray{
    .id = "large-local-array",
    .summary = "Each thread of a kernel has large arrays of its own.",
    .why = R"(
A large per-thread array lives in device memory, not in registers. The driver reserves that space
for every thread that the GPU can hold, however small the launch is. A few KiB a thread can take a
GiB or more.

It is a warning from 1 KiB a thread; the rule's `bytes` option changes that size. It is an error
above 512 KiB, where the launch is refused.
)",
    .bad = R"(
__global__ void weightedSums(float *out, const float *in) {
  float weights[1024];
  for (int k = 0; k < 1024; ++k) weights[k] = 1.0f / (k + 1);
  float sum = 0.0f;
  for (int k = 0; k < 1024; ++k) sum += weights[k] * in[threadIdx.x + k];
  out[threadIdx.x] = sum;
}

void run(float *out, const float *in) { weightedSums<<<1, 256>>>(out, in); }
)",
    .good = R"(
__global__ void weightedSums(float *out, const float *in) {
  __shared__ float weights[1024];
  for (int k = threadIdx.x; k < 1024; k += blockDim.x) weights[k] = 1.0f / (k + 1);
  __syncthreads();
  float sum = 0.0f;
  for (int k = 0; k < 1024; ++k) sum += weights[k] * in[threadIdx.x + k];
  out[threadIdx.x] = sum;
}

void run(float *out, const float *in) { weightedSums<<<1, 256>>>(out, in); }
)",
    .fix = R"(
Keep one copy for the block in shared memory, work in smaller pieces, or pass in a scratch buffer
that is sized for the launch.
)",
    .quiet = R"(
- `__shared__`, `__constant__` and `static` arrays.
- Arrays under 4 KiB each whose every index is a constant or the counter of an unrolled loop. The
  compiler keeps these in registers, and spills what does not fit. `--strict` reports them.
- Larger arrays of which only the first few elements are used, at constant indices.
- References to arrays, and array parameters.
- Arrays in host code.
)",
    .check = check,
};

} // namespace cudalint
