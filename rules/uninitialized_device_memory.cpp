#include "rules/support/events.h"
#include "rules/support/findings.h"

namespace cudalint {
namespace {

/// The kernel's first access to the object, if that reads it in the first turn of every loop.
const Step *firstRead(Analysis &analysis, const Trace &trace, const Use &use) {
  Terms &terms = analysis.terms();
  const KernelRun &run = *use.launch->run;
  const auto step =
      llvm::find_if(run.steps, [&](const Step &made) { return made.object == use.object; });
  const bool readsIt =
      step->kind == Step::Kind::Read || (step->kind == Step::Kind::Atomic && step->isUpdate);
  if (!readsIt || step->isChosenByGuess)
    return nullptr;
  // Data may say which elements are valid, but it never says so of a sum.
  const bool isUpdated = std::any_of(step, run.steps.end(), [&](const Step &made) {
    return made.isUpdate && made.place == step->place;
  });
  for (FixedLaunch &fixed : analysis.trials(trace, *use.launch)) {
    llvm::SmallVector<Term, 4> goals{withDataTests(terms, fixed(step->when), isUpdated)};
    for (const Step &loop : llvm::make_range(run.steps.begin(), step))
      if (loop.kind == Step::Kind::LoopBegin)
        goals.push_back(terms.compare(Kind::AtMost, fixed(loop.value), 0));
    if (analysis.solver().solve(terms.all(goals)))
      return &*step;
  }
  return nullptr;
}

void checkUse(Analysis &analysis, const Trace &trace, const Use &use, Findings &findings) {
  const Step *step = use.launch ? firstRead(analysis, trace, use) : nullptr;
  const bool isReadByHost =
      !use.isWrite && (use.by == Use::By::Transfer ||
                       (use.by == Use::By::Host && use.object->space == Space::Managed));
  if ((!step && !isReadByHost) || use.choice->has(OnGuess) ||
      isInLaterTurn(analysis.terms(), use) || isCaptured(trace, use) ||
      !isReached(analysis, trace, use))
    return;
  const std::string who =
      step ? text("'{0}' {1}", use.launch->kernel->name, verbOf(*step)) : describe(use);
  findings
      .add(
          Severity::Error, step ? step->place : use.place,
          text(
              "{0} {1} before anything has written it; fresh memory is often zero, but need not be",
              who, nameOf(*use.object)),
          use.object->origin)
      .note(step ? use.place : Place(), "launched here")
      .callers(use)
      .origin(*use.object)
      .advice("fill it first, with 'cudaMemset' or a copy");
}

void check(Analysis &analysis, Findings &findings) {
  for (const Trace &trace : analysis.traces()) {
    llvm::DenseSet<const Object *> written;
    for (const Use &use : trace.uses) {
      const Object &object = *use.object;
      if (object.allocator == Allocator::CudaDevice &&
          !(object.isEscaped && object.escapeOrder < use.order) && !written.contains(&object))
        checkUse(analysis, trace, use, findings);
      if (use.isWrite)
        written.insert(&object);
    }
  }
}

} // namespace

extern const Rule uninitializedDeviceMemory{
    .id = "uninitialized-device-memory",
    .summary = "Device memory is read before anything has written to it.",
    .why = R"(
`cudaMalloc` does not clear memory. A fresh allocation often holds zeros, so the first run looks
right; a reused one holds old data. The rule reports memory that is read, added to or copied back
before any write.

It is always an error.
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
)",
    .check = check,
};

} // namespace cudalint
