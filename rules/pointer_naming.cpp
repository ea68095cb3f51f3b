#include "policy/checks.h"
#include "rules/rule.h"

#include <llvm/Support/Regex.h>

namespace cudalint {
namespace {

void check(Checks &checks) {
  const Options &options = checks.analysis.options;
  const llvm::Regex hostPattern(options.hostPointerPattern);
  const llvm::Regex devicePattern(options.devicePointerPattern);
  for (const Trace &trace : checks.analysis.traces()) {
    llvm::DenseSet<const Object *> copied;
    for (const Use &use : trace.uses)
      if (use.by == Use::By::Transfer)
        copied.insert(use.object);
    for (const Naming &naming : trace.namings) {
      const Space space = naming.object->space;
      const bool isOnDevice = space == Space::Device;
      if (!isOnDevice && space != Space::Host && space != Space::Pinned)
        continue;
      const bool isContradicted = (isOnDevice ? hostPattern : devicePattern).match(naming.name);
      // Host memory needs a mark only where it could be mistaken for the device's.
      const bool isMissing = !(isOnDevice ? devicePattern : hostPattern).match(naming.name) &&
                             (space != Space::Host || copied.contains(naming.object));
      if (isContradicted || isMissing)
        checks
            .discourage(naming.declared,
                        text("'{0}' points to {1} memory, but its name {2}", naming.name,
                             isOnDevice ? "device" : "host",
                             isContradicted ? "says the opposite"
                                            : text("does not match '{0}'",
                                                   isOnDevice ? options.devicePointerPattern
                                                              : options.hostPointerPattern)))
            .origin(*naming.object);
    }
  }
}

} // namespace

extern const Rule pointerNaming{
    .id = "pointer-naming",
    .optIn = true,
    .summary = "A pointer's name hides or contradicts the memory that it points to.",
    .why = R"(
Host and device pointers have the same type, so the compiler accepts one in place of the other. The
mistake shows only at run time, as a segmentation fault or error 700. A prefix makes it visible in
review: `d_` for device memory, and `h_` for host memory that takes part in CUDA calls. The rule's
`device-pattern` and `host-pattern` options set other conventions.

It is always a warning.
)",
    .bad = R"(
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

void run() {
  float *weights;
  cudaMalloc(&weights, 256 * sizeof(float));
  fill<<<1, 256>>>(weights);
  cudaFree(weights);
}
)",
    .good = R"(
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

void run() {
  float *d_weights;
  cudaMalloc(&d_weights, 256 * sizeof(float));
  fill<<<1, 256>>>(d_weights);
  cudaFree(d_weights);
}
)",
    .fix = R"(
Rename the pointer. If its name says what you meant, correct the allocation instead.
)",
    .quiet = R"(
- Pinned memory that is named as host memory.
- A host pointer that has nothing to do with CUDA.
- A pointer whose origin is not known.
)",
    .check = check,
};

} // namespace cudalint
