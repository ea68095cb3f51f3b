#include "rules/support/findings.h"

namespace cudalint {
namespace {

/// Pointers further apart than this are taken for two parts of one slab.
constexpr Int mostBytesApart = 64;

/// Two loops over the same elements have different counters.
Term inSecondTurn(Terms &terms, Term offset) {
  Variables counters;
  collectVariables(offset, OnCounter, counters);
  for (const Term counter : counters)
    if (counter->role == Role::Counter)
      offset = substitute(terms, offset, counter, terms.number(1));
  return offset;
}

/// An access that sees what `write` stores, other than a thread's read of the element that it
/// then writes.
const Step *observerOf(Analysis &analysis, FixedLaunch &fixed, const Step &write) {
  Terms &terms = analysis.terms();
  const bool isRepeated = write.when->has(OnCounter) && !write.offset->has(OnCounter);
  const llvm::ArrayRef<Step> steps = fixed.launch->run->steps;
  const auto readsOwnElement = [&](const Step &read) {
    return read.kind == Step::Kind::Read && read.object == write.object &&
           llvm::any_of(steps, [&](const Step &own) {
             return own.writes() && own.object == read.object &&
                    inSecondTurn(terms, own.offset) == inSecondTurn(terms, read.offset) &&
                    read.order < own.order && (!isRepeated || read.place == own.place);
           });
  };
  const bool worksInPlace = llvm::any_of(steps, readsOwnElement);
  for (const Step &step : steps) {
    if (!step.isAccess() || step.object != write.object || &step == &write ||
        (step.writes() ? worksInPlace && step.offset != write.offset : readsOwnElement(step)))
      continue;
    const Answer first = analysis.solver().solve(asEvidence(terms, fixed(step.when)));
    const std::optional<Int> byte = first ? first.valueOf(fixed(step.offset)) : std::nullopt;
    if (!byte)
      continue;
    const Term distance = terms.add(fixed(write.offset), -*byte);
    if (analysis.solver().solve(
            terms.all({asEvidence(terms, fixed(write.when)),
                       terms.compare(Kind::AtMost, distance, mostBytesApart),
                       terms.compare(Kind::AtLeast, distance, -mostBytesApart)})))
      return &step;
  }
  return nullptr;
}

void checkPair(Analysis &analysis, const Trace &trace, const Launch &launch, size_t first,
               size_t second, Findings &findings) {
  Terms &terms = analysis.terms();
  const Object *object = onlyObjectOf(terms, launch.arguments[first], launch.when);
  const std::optional<Int> gap =
      terms.subtract(launch.arguments[first], launch.arguments[second])->constant();
  if (!object || !gap || magnitude(*gap) > mostBytesApart)
    return;
  const llvm::MutableArrayRef<FixedLaunch> trials = analysis.trials(trace, launch);
  if (trials.empty())
    return;
  for (const Step &write : launch.run->steps) {
    if (!write.writes() || write.object != object)
      continue;
    const Step *observer = observerOf(analysis, trials.front(), write);
    if (!observer)
      continue;
    findings
        .add(Severity::Error, launch.place,
             text("{0} is passed as both '{1}' and '{2}', which '__restrict__' promises are apart; "
                  "the kernel may see stale values",
                  nameOf(*object), launch.kernel->parameters[first]->name,
                  launch.kernel->parameters[second]->name))
        .callers(launch)
        .note(write.place, "written here")
        .note(observer->place, "and used here")
        .advice("pass two buffers, or remove '__restrict__'");
    return;
  }
}

void check(Analysis &analysis, Findings &findings) {
  analysis.forEachRun([&](const Trace &trace, const Launch &launch) {
    const std::vector<const Variable *> &parameters = launch.kernel->parameters;
    const auto isPromised = [&](size_t index) {
      return parameters[index]->isRestrict && parameters[index]->isUsed;
    };
    for (size_t second = 0; second < parameters.size(); ++second)
      for (size_t first = 0; first < second; ++first)
        if (isPromised(first) && isPromised(second) &&
            !(parameters[first]->type->pointsToConst && parameters[second]->type->pointsToConst))
          checkPair(analysis, trace, launch, first, second, findings);
  });
}

} // namespace

extern const Rule restrictAlias{
    .id = "restrict-alias",
    .summary = "One buffer is passed to two `__restrict__` parameters, and one is written.",
    .why = R"(
`__restrict__` promises that memory written through one pointer is not reached through another. The
compiler then reorders loads, keeps values in registers and uses the read-only cache. When the
buffers overlap, the kernel can compute with stale values, and no call fails.

It is always an error.
)",
    .bad = R"(
__global__ void reverse(float *__restrict__ out, const float *__restrict__ in) {
  out[threadIdx.x] = in[63 - threadIdx.x];
}

void run(const float *host) {
  float *values;
  cudaMalloc(&values, 64 * sizeof(float));
  cudaMemcpy(values, host, 64 * sizeof(float), cudaMemcpyHostToDevice);
  reverse<<<1, 64>>>(values, values);
  cudaFree(values);
}
)",
    .good = R"(
__global__ void reverse(float *__restrict__ out, const float *__restrict__ in) {
  out[threadIdx.x] = in[63 - threadIdx.x];
}

void run(const float *host) {
  float *values, *reversed;
  cudaMalloc(&reversed, 64 * sizeof(float));
  cudaMalloc(&values, 64 * sizeof(float));
  cudaMemcpy(values, host, 64 * sizeof(float), cudaMemcpyHostToDevice);
  reverse<<<1, 64>>>(reversed, values);
  cudaFree(values);
  cudaFree(reversed);
}
)",
    .fix = R"(
Give the output its own buffer. If the kernel is meant to work in place, remove `__restrict__` from
both parameters, and make sure that no thread reads what another writes.
)",
    .quiet = R"(
- Two parameters that are both only read.
- Parts of one buffer that do not overlap.
- A kernel in which each thread reads only the element that it then writes, and never rereads it.
)",
    .check = check,
};

} // namespace cudalint
