#include "model/variables.h"
#include "model/words.h"
#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

/// Where the pointer that an access starts with gets its value, which is where the cure goes.
Place originOfPointer(const Step &step) {
  const llvm::StringRef name = step.place.text().take_while(isInName);
  Place origin;
  forEachNode(step.stack->callee->body, [&](const Node &node) {
    if (const Variable *variable = initializedVariable(node);
        variable && variable->name == name && variable->place < step.place)
      origin = variable->place;
  });
  return origin;
}

uint64_t alignmentOf(const Step &step) {
  const uint64_t ofObject = step.object->alignment;
  return ofObject > 1 ? std::min(step.type->alignment, ofObject) : step.type->alignment;
}

void check(Checks &checks) {
  for (const auto &failure : checks.requireOfEachRun<Aligned>()) {
    const Step &step = *failure.step;
    failure
        .report(
            step.place,
            text("'{0}' needs {1}-byte alignment, but{2} {3} {4} at byte {5} of {6}, which fails "
                 "with error 716",
                 step.place, alignmentOf(step), failure.with(), failure.thread(), verbOf(step),
                 failure.witness().offset.value_or(0), nameOf(*step.object)),
            failure.kernel().place)
        .note(originOfPointer(step), "the pointer is made here")
        .callers(step)
        .launch(failure.launch(), failure.witness())
        .advice(text("{0}, or use scalar accesses",
                     failure.needs().empty() ? "pad the offset to a multiple of the access's size"
                                             : text("check '{0}'", failure.needs())));
  }
}

} // namespace

extern const Rule misalignedAccess{
    .id = "misaligned-access",
    .summary = "A load or store uses an address that is not aligned for its type.",
    .why = R"(
The GPU needs each access to be aligned: a `float4` to 16 bytes, a `double` to 8. A cast of an
offset pointer to a wider type can break that. The kernel stops with error 716, and the context is
lost. In a caller's buffer, two vectors that lie no multiple of their size apart cannot both be
aligned, wherever the buffer starts.

It is an error when it happens with the values in the source, and a warning when it needs an input.
)",
    .bad = R"(
__global__ void clearFour(float *values, int start) {
  *reinterpret_cast<float4 *>(values + start) = make_float4(0, 0, 0, 0);
}

void run() {
  float *values;
  cudaMalloc(&values, 64 * sizeof(float));
  clearFour<<<1, 1>>>(values, 1);
  cudaFree(values);
}
)",
    .good = R"(
__global__ void clearFour(float *values, int start) {
  for (int k = 0; k < 4; ++k) values[start + k] = 0.0f;
}

void run() {
  float *values;
  cudaMalloc(&values, 64 * sizeof(float));
  clearFour<<<1, 1>>>(values, 1);
  cudaFree(values);
}
)",
    .fix = R"(
Use scalar accesses where the offset is not aligned, or pad rows to a multiple of the vector. When
you carve up one buffer, put the most strictly aligned type first.
)",
    .quiet = R"(
- An offset that is a multiple of the alignment.
- A vector access behind a run-time test of the address.
- An offset into a caller's buffer that is the same for all threads.
- A width that a library's caller chooses, unless the kernel has a tail for the elements beyond its
  vectors. `--strict` and `--contracts` show it.
)",
    .check = check,
};

} // namespace cudalint
