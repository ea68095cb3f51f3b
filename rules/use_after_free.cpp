#include "policy/checks.h"
#include "rules/rule.h"
#include "rules/support/causes.h"

namespace cudalint {
namespace {

void reportDeadTensor(const Use &use, const Release &release, const Reportable &failure) {
  failure
      .report(use.place,
              text("{0} the memory of a tensor that has ended, and that the next tensor may get",
                   describe(use)),
              release.stack->callee->place)
      .callers(use)
      .note(use.object->origin, "the tensor is made here, and only its pointer is kept")
      .advice("keep the tensor in a variable that lives until the launch");
}

void checkRelease(Checks &checks, FaultCauses &causes, const Trace &trace, const Release &release,
                  llvm::ArrayRef<const Use *> uses) {
  for (const Use *use : uses) {
    // A second free is double-free's.
    if (use->order < release.order || use->by == Use::By::QueuedFree)
      continue;
    for (const auto &failure : checks.require(UsedAlive{{trace, *use}, release})) {
      if (release.isToCache)
        return reportDeadTensor(*use, release, failure);
      failure
          .report(use->place,
                  text("{0} {1} after it was freed{2}", describe(*use), nameOf(*use->object),
                       failure.with()),
                  causes.of(*release.object, use->place))
          .callers(*use)
          .note(release.place, text("freed here by {0}", release.by))
          .callers(release)
          .advice("free it after its last use; until the memory is reused this seems to work, then "
                  "it corrupts data or fails with error 700");
      return;
    }
  }
}

void check(Checks &checks) {
  FaultCauses causes;
  for (const Trace &trace : checks.analysis.traces()) {
    llvm::DenseMap<const Object *, std::vector<const Use *>> uses;
    for (const Use &use : trace.uses)
      if (use.object->isReleased)
        uses[use.object].push_back(&use);
    for (const Release &release : trace.releases)
      if (release.endsOneObject())
        checkRelease(checks, causes, trace, release, uses[release.object]);
  }
}

} // namespace

extern const Rule useAfterFree{
    .id = "use-after-free",
    .summary = "A launch, copy or access uses memory that has been freed.",
    .why = R"(
Freed device memory often stays mapped, so the kernel runs and the results can look right. Once the
address is handed out again, two buffers overwrite each other. The free may be hidden in a
destructor, a resize, an alias or the previous iteration of a loop. The rule also
reports a handle that has been destroyed, and the pointer of a tensor that has ended.

It is an error when it happens with the values in the source, and a warning when it needs an input.
)",
    .bad = R"(
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

void run() {
  float *out;
  cudaMalloc(&out, 256 * sizeof(float));
  cudaFree(out);
  fill<<<1, 256>>>(out);
  cudaDeviceSynchronize();
}
)",
    .good = R"(
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

void run() {
  float *out;
  cudaMalloc(&out, 256 * sizeof(float));
  fill<<<1, 256>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
)",
    .fix = R"(
Free the memory after its last use. Give each buffer one owner that can be moved but not copied, and
fetch raw pointers again after a resize.
)",
    .quiet = R"(
- A pointer that is freed and then allocated again.
- Owners that are moved or swapped.
- `cudaFreeAsync` that is queued after the work.
- A free and a use that one flag keeps apart.
)",
    .check = check,
};

} // namespace cudalint
