#include "rules/support/events.h"
#include "rules/support/findings.h"

namespace cudalint {
namespace {

/// Whether something after the allocation may free it unseen.
bool mayBeFreedUnseen(const Trace &trace, const Allocation &made) {
  const auto isUnclear = [](const Release &release) {
    return isCudas(release.allocator) &&
           (!release.object || (release.object->isOutside && !release.object->isSummary &&
                                release.object->fill != Object::Fill::Input));
  };
  const auto resets = [](const Status &status) {
    return status.function->name == "cudaDeviceReset" || status.function->name == "cudaThreadExit";
  };
  return made.object->isEscapedOnHost || llvm::any_of(after(trace.releases, made), isUnclear) ||
         llvm::any_of(after(trace.statuses, made), resets);
}

/// A program may leave all its memory to the end of the process. One that frees the rest forgot.
bool areSiblingsFreed(const Trace &trace, const Allocation &made) {
  size_t freed = 0;
  size_t kept = 0;
  for (const Allocation &other : trace.allocations)
    if (other.object->allocator == made.object->allocator)
      ++(other.object->isReleased ? freed : kept);
  return freed > 0 && freed >= kept;
}

void checkAllocation(Analysis &analysis, const Trace &trace, const Allocation &made,
                     Findings &findings) {
  Terms &terms = analysis.terms();
  const Object &object = *made.object;
  llvm::SmallVector<Term, 4> frees;
  Place lastFree;
  bool isFreedInLoop = false;
  for (const Release &release : after(trace.releases, made))
    if (release.object == &object) {
      frees.push_back(release.when);
      lastFree = release.place;
      isFreedInLoop |= isInLaterTurn(terms, release);
    }
  const bool lastsAsLongAsMain = trace.entry->isMain() && trace.heldAtEnd.contains(&object);
  if (lastsAsLongAsMain && (!frees.empty() || !areSiblingsFreed(trace, made)))
    return;
  const Term known = terms.both(made.when, trace.returns);
  const Term isKept = terms.given(terms.negate(terms.any(frees)), known);
  if (isKept->isFalse() || isKept->has(OnCarried) || (!frees.empty() && object.isSummary))
    return;
  // An unknown condition of the allocation may be the very one under which it is freed.
  const auto followsAllocation = [&](Term when) { return terms.implies(when, made.when); };
  if (isKept->has(OnGuess) && (isFreedInLoop || !llvm::all_of(frees, followsAllocation)))
    return;
  std::optional<Scenario> scenario = canHappen(terms, trace, UINT_MAX, terms.both(known, isKept));
  if (!scenario)
    return;
  const Witness witness = witnessOf(*scenario, scenario->inputsOf({isKept}));
  findings
      .add(lastsAsLongAsMain ? Severity::Warning : witness.severity, made.place,
           text("{0} is never freed{1}{2}", nameOf(object), witness.with,
                lastsAsLongAsMain ? ", though the other buffers are"
                                  : ", and its last pointer is lost"))
      .callers(made)
      .note(lastFree, "some paths skip this")
      .advice("free it on every path, or give it an owner with a destructor");
}

void check(Analysis &analysis, Findings &findings) {
  for (const Trace &trace : analysis.traces()) {
    if (trace.isPartial || trace.entry->hasErrors || trace.returns->isFalse())
      continue;
    for (const Allocation &made : trace.allocations)
      if (isCudas(made.object->allocator) && !made.stack->callee->hasErrors &&
          !findings.hasError(made.place) && !mayBeFreedUnseen(trace, made))
        checkAllocation(analysis, trace, made, findings);
  }
}

} // namespace

extern const Rule deviceMemoryLeak{
    .id = "device-memory-leak",
    .summary = "Device memory is allocated, and its last pointer is lost before it is freed.",
    .why = R"(
Lost device memory stays allocated until the process ends. A function that leaks on each call fills
the GPU, and some other allocation then fails with error 2. The rule follows normal paths, early
returns and loops. A buffer that `main` still holds at its end is reported only when at least half
of its kind are freed.

It is an error when it happens with the values in the source, and a warning when it needs an input
or the buffer lasts as long as `main`.
)",
    .bad = R"(
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

void run(float *host) {
  for (int step = 0; step < 100; ++step) {
    float *scratch;
    cudaMalloc(&scratch, 256 * sizeof(float));
    fill<<<1, 256>>>(scratch);
    cudaMemcpy(host, scratch, 256 * sizeof(float), cudaMemcpyDeviceToHost);
  }
}
)",
    .good = R"(
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

void run(float *host) {
  for (int step = 0; step < 100; ++step) {
    float *scratch;
    cudaMalloc(&scratch, 256 * sizeof(float));
    fill<<<1, 256>>>(scratch);
    cudaMemcpy(host, scratch, 256 * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(scratch);
  }
}
)",
    .fix = R"(
Free the memory on every path, or give it to an owner such as `std::unique_ptr` with a deleter that
calls `cudaFree`.
)",
    .quiet = R"(
- A path that ends in `exit` or follows a failed check.
- A pointer that is returned, stored or passed to unknown code.
- A `main` that leaves all of its buffers to the end of the process.
- Memory that `cudaDeviceReset` releases.
)",
    .check = check,
};

} // namespace cudalint
