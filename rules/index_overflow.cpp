#include "fixes/advice.h"
#include "fixes/overflows.h"
#include "policy/checks.h"
#include "rules/rule.h"

#include <set>

namespace cudalint {
namespace {

Draft reportSize(const Failure<Overflow> &overflow) {
  return overflow
      .report(overflow.index->place,
              text("'{0}' is {4} 32 bits and wraps{1}: the size reaches {2}, more "
                   "than '{3}' holds",
                   overflow.index->place, overflow.withInputs(), overflow.value,
                   overflow.index->type->name,
                   overflow.index->isCutDown ? "cut down to" : "computed in"),
              overflow.index->stack->callee->place)
      .advice(overflow.index->isCutDown ? "keep it in a 'size_t'"
                                        : "cast the first operand to 'size_t'");
}

void checkSizes(Checks &checks) {
  using Of = SizeFits::Of;
  FailureGroups<Failure<Overflow>> reported;
  // Loops and helpers make one copy many times. Under another condition it is another question.
  std::set<std::tuple<Place, Term, Term>> asked;
  const auto checkSize = [&](const SizeFits &fits, const char *use) {
    if (!asked.emplace(fits.event.place, fits.size, fits.event.when).second)
      return;
    for (const auto &overflow : checks.require(fits))
      if (const Draft draft = reportSize(overflow).note(fits.event.place, use);
          !overflow.index->isCutDown)
        reported.add(draft, overflow.index->place, overflow.index->stack->callee->place, overflow);
  };
  for (const Trace &trace : checks.analysis.traces()) {
    if (trace.narrowProducts.empty())
      continue;
    for (const Allocation &made : trace.allocations)
      if (made.object->space != Space::Host)
        checkSize({{trace, made}, Of::Allocation, made.object->size}, "it is allocated here");
    for (const Transfer &copy : trace.transfers)
      checkSize({{trace, copy}, Of::Copy, copy.bytes}, "it counts this call's bytes");
    for (const Launch &launch : trace.launches)
      if (launch.isDistinct && launch.grid[0]->has(OnHost))
        checkSize({{trace, launch}, Of::Grid, launch.grid[0]}, "it decides this launch's grid");
  }
  offerSizeFixes(checks.analysis, reported);
}

void checkArguments(Checks &checks, const Run &run) {
  for (const auto &narrowed : checks.require(ArgumentsFit{{run.trace, run.launch}})) {
    const Variable &parameter = *run.kernel().parameters[narrowed.argument];
    if (narrowed.onTheWay) {
      narrowed
          .report(narrowed.onTheWay,
                  text("'{0}' is cut down to 32 bits{1}, though '{2}' takes it in 64",
                       narrowed.onTheWay, narrowed.withInputs(), run.kernel().name),
                  run.kernel().place)
          .note(run.launch.argumentPlaces[narrowed.argument], "it is widened here, too late")
          .advice(text("keep it in 64 bits, or check '{0}'", narrowed.needs()));
      continue;
    }
    narrowed
        .report(run.launch.argumentPlaces[narrowed.argument],
                text("'{0}' is cut down to the '{1}' of the parameter '{2}'{3}, and the kernel "
                     "gets a wrong count",
                     run.launch.argumentPlaces[narrowed.argument], parameter.type->name,
                     parameter.name, narrowed.withInputs()),
                run.kernel().place)
        .note(parameter.place, "the parameter is declared here")
        .advice(text("make it 64 bits wide, or check '{0}'", narrowed.needs()));
  }
}

/// A kernel's indexes that wrap are one finding.
Draft reportIndexes(const Module &module, llvm::ArrayRef<Failure<Overflow>> overflows) {
  constexpr size_t mostOthers = 6;
  const Failure<Overflow> &first = overflows.front();
  const NarrowIndex &index = *first.index;
  const llvm::StringRef wide = wideTypeAt(module, index);
  const std::string memory =
      first.footprint > 0 ? text(" (in {0} GB of data)", 1 + (first.footprint / 1'000'000'000))
                          : "";
  Draft draft = first.report(
      index.place,
      text("{6}'{0}' is {1} and wraps{2}: the index reaches "
           "{3}{4}, more than '{5}' holds{7}",
           index.place,
           index.isCutDown   ? "cut down to 32 bits"
           : index.isWidened ? "computed in 32 bits, widened too late,"
                             : "computed in 32 bits",
           first.withInputs(), first.value, memory, index.type->name,
           first.wrapsInSum ? "the sum with " : "",
           first.onHost ? text("; this shows once the host's '{0}', which wraps first, is widened",
                               first.onHost)
                        : ""),
      first.kernel().place);
  draft.callers(index).note(first.onHost, "the host's product is here");
  for (const Failure<Overflow> &other : overflows.drop_front().take_front(mostOthers))
    draft.note(other.index->place, text("'{0}' can wrap too", other.index->place));
  return draft
      .note(first.launch().isSynthetic ? Place() : first.launch().place,
            "launched here" + instanceOf(first.kernel()))
      .advice(
          text(index.isCutDown
                   ? "keep it in a '{0}', or check the size on the host"
                   : "cast one operand of each product to '{0}' first and keep the result in 64 "
                     "bits, or check the size on the host",
               wide));
}

void check(Checks &checks) {
  checkSizes(checks);
  FailureGroups<std::vector<Failure<Overflow>>> reported;
  for (const Run &run : checks.analysis.runs())
    if (const auto overflows = checks.require(IndexesFit{{run}}); !overflows.empty())
      reported.add(reportIndexes(checks.analysis.module(), overflows),
                   overflows.front().index->place, run.kernel().place, overflows);
  offerIndexFixes(checks.analysis, reported);
  for (const Run &run : checks.analysis.runs())
    checkArguments(checks, run);
}

} // namespace

extern const Rule indexOverflow{
    .id = "index-overflow",
    .summary = "An index is computed in 32 bits and wraps for large data.",
    .why = R"(
`blockIdx`, `threadIdx` and `int` sizes are 32 bits wide, and so is their product, even when it is
stored in a `size_t`. It wraps at 2^31, or at 2^32 when unsigned. The kernel passes every small
test, then touches the wrong elements or fails with error 700 on a large input.

It is an error when the sizes in the source wrap the index. It is a warning when nothing caps the
sizes, all buffers together fit in 80 GB and a flat one in 24 GB, and the index multiplies three
sizes, or a loaded index by a stride, or the code works in 64 bits anywhere on the way. The size of an
allocation is checked in the same way, and so is a tensor's `numel()`, or a product of 64-bit sizes,
that is kept or passed as an `int`. A copy's size and a grid are checked where the kernel indexes in 64 bits.
The message gives the sizes and their footprint.
)",
    .bad = R"(
__global__ void clear(char *matrix, int cols) {
  int row = blockIdx.x;
  size_t start = row * cols;
  for (int c = threadIdx.x; c < cols; c += blockDim.x) matrix[start + c] = 0;
}

void run() {
  char *matrix;
  cudaMalloc(&matrix, size_t{60000} * 50000);
  clear<<<60000, 256>>>(matrix, 50000);
  cudaFree(matrix);
}
)",
    .good = R"(
__global__ void clear(char *matrix, int cols) {
  int row = blockIdx.x;
  size_t start = static_cast<size_t>(row) * cols;
  for (int c = threadIdx.x; c < cols; c += blockDim.x) matrix[start + c] = 0;
}

void run() {
  char *matrix;
  cudaMalloc(&matrix, size_t{60000} * 50000);
  clear<<<60000, 256>>>(matrix, 50000);
  cudaFree(matrix);
}
)",
    .fix = R"(
Widen one operand before the multiplication; a cast of the product comes too late. Or refuse sizes
over `INT_MAX` on the host.
)",
    .quiet = R"(
- `int i = blockIdx.x * blockDim.x + threadIdx.x` in code whose sizes are `int`.
- A product of two `int` sizes, and one that takes an absurd extent, such as thousands of heads.
  `--strict` and `--contracts` show these in a kernel; on the host, the first is not checked.
- A capped grid, and known sizes that fit.
- A launcher whose callers in the project pass small sizes.
- Sizes that the host checks against `INT_MAX`.
- Hashes and seeds, which are meant to wrap.
)",
    .check = check,
};

} // namespace cudalint
