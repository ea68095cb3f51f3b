#include "analysis/query/rounding.h"
#include "rules/fixes/fixes.h"
#include "rules/support/findings.h"
#include "rules/support/guards.h"

namespace cudalint {
namespace {

/// Whether each block takes its own piece of an axis and no more, so that the grid decides the
/// work.
bool worksBlockByBlock(const KernelRun &run, unsigned axis) {
  const auto strides = [&](const Step &step) {
    return step.kind == Step::Kind::LoopBegin && step.when->has(onBlockAxis(axis)) &&
           llvm::any_of(conjuncts(step.when), [&](Term part) {
             return part->has(onBlockAxis(axis)) && mentions(part, step.value);
           });
  };
  const auto isByThread = [&](const Step &step) {
    return step.isAccess() && step.offset->has(onBlockAxis(axis)) &&
           step.offset->has(onThreadAxis(axis));
  };
  return !run.readsGridDim[axis] && !run.isPartial && llvm::any_of(run.steps, isByThread) &&
         llvm::none_of(run.steps, strides);
}

/// Whether a value is computed from the variable, rather than chosen by it.
bool isComputedFrom(Term value, Term variable) {
  return value == variable ||
         (!value->isLeaf() && mentions(value, variable) &&
          llvm::any_of(value->operands.drop_front(value->kind == Kind::Choice ? 1 : 0),
                       [&](Term part) { return isComputedFrom(part, variable); }));
}

/// Whether the guard would let the block after the last one work.
bool admitsAnotherBlock(Analysis &analysis, FixedLaunch &fixed, const Step &guarded,
                        unsigned axis) {
  Terms &terms = analysis.terms();
  const Term when = substitute(terms, guarded.when, fixed.launch->run->blockIdx[axis],
                               terms.number(fixed.grid[axis]));
  return analysis.solver().solve(withDataTests(terms, fixed(when), true)).verdict !=
         Answer::Verdict::Impossible;
}

void checkAxis(Analysis &analysis, const Trace &trace, const Launch &launch, unsigned axis,
               Findings &findings) {
  const std::optional<Rounding> rounding = roundingOf(analysis.terms(), launch.grid[axis]);
  if (!rounding || rounding->isUp || !worksBlockByBlock(*launch.run, axis) ||
      isTailConsidered(trace, *rounding))
    return;
  const Step *guarded = firstGuarded(*launch.run, axis);
  // A value of unknown origin counts as the size only if the kernel's guard takes it for that too.
  const auto isUnclear = [&](Term input) {
    return isComputedFrom(launch.grid[axis], input) &&
           (input->has(OnCarried) ||
            (input->has(OnGuess) && !(guarded && mentions(guarded->when, input))));
  };
  for (FixedLaunch &fixed : analysis.trials(trace, launch)) {
    const Int size = fixed.scenario.valueOf(rounding->size).value_or(0);
    const Int divisor = fixed.scenario.valueOf(rounding->divisor).value_or(0);
    const Variables inputs = fixed.scenario.inputsOf({rounding->size, rounding->divisor});
    if (divisor < 2 || fixed.block[axis] < 2 || divisor % fixed.block[axis] != 0 ||
        size % divisor == 0 || llvm::any_of(inputs, isUnclear) ||
        (guarded && !admitsAnotherBlock(analysis, fixed, *guarded, axis)) ||
        (!inputs.empty() && !analysis.areInputsFree(trace)))
      continue;
    const Witness witness = witnessOf(fixed.scenario, inputs);
    findings
        .add(witness.severity, launch.place,
             text("the grid is rounded down:{0} {1} blocks of {2} cover {3} of {4}, and the last "
                  "{5} are never processed",
                  witness.with, fixed.grid[axis], divisor, size - (size % divisor), size,
                  size % divisor))
        .callers(launch)
        .advice("round up, as in '(n + block - 1) / block', and guard the kernel; or check that "
                "the size is a multiple")
        .fix(roundUpFix(analysis.terms(), launch));
  }
}

void check(Analysis &analysis, Findings &findings) {
  analysis.forEachRun([&](const Trace &trace, const Launch &launch) {
    for (unsigned axis = 0; axis < 3; ++axis)
      checkAxis(analysis, trace, launch, axis, findings);
  });
}

} // namespace

extern const Rule incompleteGrid{
    .id = "incomplete-grid",
    .summary = "The grid is rounded down, so the last elements are never processed.",
    .why = R"(
`n / 256` drops the remainder, and so does `ceil(n / 256)`, because the integer division comes
first. The elements after the last whole block keep their old values. No call fails, and no memory
checker notices.

It is an error when the constants in the source leave a tail. It is a warning when `n` is an input
that nothing checks, or comes from unknown code and the kernel guards `i < n`, which shows that it
expects a tail.
)",
    .bad = R"(
__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}

void run() {
  const int n = 1000;
  float *out;
  cudaMalloc(&out, n * sizeof(float));
  fill<<<n / 256, 256>>>(out, n);
  cudaFree(out);
}
)",
    .good = R"(
__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}

void run() {
  const int n = 1000;
  float *out;
  cudaMalloc(&out, n * sizeof(float));
  fill<<<(n + 255) / 256, 256>>>(out, n);
  cudaFree(out);
}
)",
    .fix = R"(
Round up with `(n + block - 1) / block` and guard the kernel with `i < n`, or use a grid-stride
loop.
)",
    .quiet = R"(
- Constants that leave no tail.
- A kernel with a grid-stride loop.
- A size that the only program to call the launcher fixes to a multiple.
- A second launch for the tail, or a block that is added afterwards.
- `n / 4` for a kernel that handles four elements a thread.
)",
    .check = check,
};

} // namespace cudalint
