#include "analysis/query/rounding.h"
#include "rules/fixes/fixes.h"
#include "rules/support/guards.h"
#include "rules/support/overrun_report.h"

namespace cudalint {
namespace {

constexpr const char *guardAdvice = "guard the access with 'if (i < n)'; unguarded, it corrupts "
                                    "memory silently or fails later with error 700";

/// Whether the element is `blockIdx.x * blockDim.x + threadIdx.x` and no more than that.
bool isAtThreadId(Terms &terms, const KernelRun &run, const Step &step) {
  const Term id = terms.add(terms.multiply(run.blockIdx[0], run.block[0]), run.threadIdx[0]);
  const Int stride = coefficientOf(step.offset, run.threadIdx[0]);
  if (stride > 0)
    return !terms.linear({step.offset, id}, {1, -stride}, 0)->has(OnCoordinates | OnData);
  // An unsigned index is wrapped while the grid is unknown.
  return llvm::any_of(step.offset->operands,
                      [&](Term part) { return part->kind == Kind::Wrap && (*part)[0] == id; });
}

/// Whether `index` is a summand of `offset`, even one that is computed in an unsigned type.
bool hasSummand(Term offset, Term index) {
  if (offset->kind == Kind::Wrap)
    return hasSummand((*offset)[0], index);
  return offset == index ||
         (offset->kind == Kind::Sum && llvm::any_of(offset->operands, [&](Term part) {
            return coefficientOf(offset, part) > 0 && hasSummand(part, index);
          }));
}

/// Whether the object may end where the size does. One of known size is left to the search for an
/// overrun, unless there is none only because a constant happens to divide.
bool mayEndAt(const Object &object, const Rounding &rounding, Term grid) {
  return !object.size ||
         (object.size->isConstant() && rounding.size->isConstant() &&
          rounding.divisor->constant().value_or(0) != 0 &&
          rounding.size->value % rounding.divisor->value == 0 &&
          isBuiltFrom(object.size, rounding.size) && !isBuiltFrom(object.size, grid));
}

/// A grid that is rounded up shows that there are spare threads, even if no buffer's size is known.
void checkRoundedGrid(Analysis &analysis, const Trace &trace, const Launch &launch, unsigned axis,
                      Findings &findings) {
  const std::optional<Rounding> rounding = roundingOf(analysis.terms(), launch.grid[axis]);
  if (!rounding || !rounding->isUp || launch.block[axis]->is(1) || rounding->divisor->is(0) ||
      rounding->divisor->is(1) || rounding->size->has(OnCarried) ||
      isTailConsidered(trace, *rounding) ||
      (trace.hasHiddenCallers && rounding->size->has(OnGuess)))
    return;
  for (FixedLaunch &fixed : analysis.trials(trace, launch)) {
    const Int size = fixed.scenario.valueOf(rounding->size).value_or(0);
    const Int divisor = std::max<Int>(fixed.scenario.valueOf(rounding->divisor).value_or(1), 1);
    if (size % divisor == 0 && !(rounding->size->isConstant() && rounding->divisor->isConstant()))
      continue;
    const Term index =
        fixed(fixed.grid[axis] > 1 ? launch.run->blockIdx[axis] : launch.run->threadIdx[axis]);
    for (const Step &step : launch.run->steps) {
      if (!isUnguarded(step, axis) || !mayEndAt(*step.object, *rounding, launch.grid[axis]) ||
          !hasSummand(fixed(step.offset), index) || index->isConstant() ||
          !analysis.reach(trace, launch, step, /*forSomeData=*/false) ||
          (rounding->size->has(OnHost) && !trace.hasHiddenCallers &&
           !analysis.areInputsFree(trace)))
        continue;
      const std::string outcome =
          size % divisor == 0
              ? text("that is safe only as long as {0} stays a multiple of {1}", size, divisor)
              : text("{0} it covers {1} where there are {2}",
                     witnessOf(fixed.scenario, fixed.scenario.inputsOf({rounding->size})).with,
                     fixed.grid[axis] * divisor, size);
      findings
          .warn(step.place,
                text("'{0}' has no bound, but the grid is rounded up: {1}", step.place,
                     llvm::StringRef(outcome).ltrim()),
                launch.kernel->place)
          .callers(step)
          .launch(fixed)
          .advice(guardAdvice)
          .fix(guardFix(analysis.terms(), launch));
      return;
    }
  }
}

const Variable *unusedSize(const Function &kernel) {
  const auto found = llvm::find_if(kernel.parameters, [](const Variable *parameter) {
    return !parameter->isUsed && mayBeSize(*parameter);
  });
  return found == kernel.parameters.end() || kernel.hasErrors ? nullptr : *found;
}

/// What the kernel alone shows, where no launch says how far its threads go.
void checkKernel(Analysis &analysis, const Trace &trace, const Launch &launch, Findings &findings) {
  const Function &kernel = *launch.kernel;
  for (const Step &step : launch.run->steps) {
    if (!step.writes() || !isUnguarded(step, 0) || step.when->has(OnThread) ||
        !isAtThreadId(analysis.terms(), *launch.run, step))
      continue;
    const Variable *size = unusedSize(kernel);
    const bool isGridOpen =
        launch.isImagined || (!step.object->size && !launch.grid[0]->isConstant() &&
                              !roundingOf(analysis.terms(), launch.grid[0]));
    std::string reason;
    if (size && isGridOpen)
      reason = text("'{0}' never uses its parameter '{1}'", kernel.name, size->name);
    else if (analysis.options().strict)
      reason = "the kernel relies on its launch for one";
    else if (launch.isImagined && !trace.hasHiddenCallers && !kernel.hasCLinkage &&
             !analysis.program().isUsedElsewhere(&kernel))
      reason = text("no launch of '{0}' shows that its grid fits the buffer", kernel.name);
    else
      return;
    findings
        .warn(
            step.place,
            text("'{0}' is written at a thread's index with no bound, and {1}", step.place, reason),
            kernel.place)
        .callers(step)
        .advice(guardAdvice)
        .fix(guardFix(analysis.terms(), launch));
    return;
  }
}

void check(Analysis &analysis, Findings &findings) {
  for (const Overrun &overrun : analysis.overruns())
    if (overrun.isUnbounded)
      reportOverrun(overrun, overrun.fixed->launch->kernel->place, findings)
          .advice(guardAdvice)
          .fix(guardFix(analysis.terms(), *overrun.fixed->launch));
  analysis.forEachRun([&](const Trace &trace, const Launch &launch) {
    for (unsigned axis = 0; axis < 3; ++axis)
      checkRoundedGrid(analysis, trace, launch, axis, findings);
    checkKernel(analysis, trace, launch, findings);
  });
}

} // namespace

extern const Rule unboundedIndex{
    .id = "unbounded-index",
    .summary = "A kernel indexes global memory by thread with no bound, or with the wrong one.",
    .why = R"(
A grid that is rounded up starts more threads than there are elements. Without a guard, the spare
threads read or write past the buffer. A small overrun is silent and can corrupt a neighbouring
buffer; a large one fails a later call with error 700.

It is an error when a thread overruns with the values in the source. It is a warning when that needs
an input, when the grid is rounded up from a size that nothing states to be a multiple of the block,
when the kernel ignores the size that it takes, or when it writes at an unbounded thread id and
nothing in the project launches it. With `--strict`, every such write needs a bound in the kernel.
)",
    .bad = R"(
__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = 1.0f;
}

void run() {
  const int n = 1000;
  float *out;
  cudaMalloc(&out, n * sizeof(float));
  fill<<<(n + 255) / 256, 256>>>(out, n);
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
Guard the access with `if (i < n)`, or use a grid-stride loop. If the size is always a multiple of
the block, say so with a check on the host before the launch. An `assert` in the kernel is no bound.
)",
    .quiet = R"(
- A grid that is exact or rounded down.
- A rounded-up grid after the host has checked that the size divides.
- A buffer that is padded to `grid * block` elements.
- Grid-stride and block-stride loops, clamps, and guards on a derived value.
- A pointer that is formed before the guard and used after it.
)",
    .check = check,
};

} // namespace cudalint
