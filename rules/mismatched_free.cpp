#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

llvm::StringRef adviceFor(Allocator allocator) {
  switch (allocator) {
  case Allocator::Malloc:
    return "free it with 'free'";
  case Allocator::New:
    return "free it with 'delete'";
  case Allocator::NewArray:
    return "free it with 'delete[]'";
  case Allocator::CudaDevice:
    return "free it with 'cudaFree'";
  case Allocator::CudaHost:
    return "free it with 'cudaFreeHost'";
  case Allocator::Container:
    return "leave it to its container";
  case Allocator::Handle:
    return "destroy it with the call that belongs to its kind";
  case Allocator::None:
    break;
  }
  return "do not free a variable";
}

void checkMembers(Checks &checks) {
  for (const OwnedMember &member : checks.analysis.program.members.each())
    for (const auto &unset : checks.require(MemberSet{{member.allocation}, member}))
      unset
          .report(
              unset.place(),
              text("the destructor gives back '{0}', which a constructor never sets", member.name))
          .note(unset.constructor->place, "this leaves it unset")
          .note(member.allocation, "it has a value only once this has run")
          .advice("start it as null");
}

void check(Checks &checks) {
  checkMembers(checks);
  for (const Trace &trace : checks.analysis.traces())
    for (const Release &release : trace.releases) {
      const Object *object = release.object;
      if (!object || object->space == Space::Unknown)
        continue;
      const Allocator allocator =
          object->member ? object->member->resource.allocator : object->allocator;
      const bool isInside = release.offset->isConstant() && !release.offset->is(0);
      if (!(isCudas(allocator) || isCudas(release.allocator)) ||
          (allocator == release.allocator && !isInside))
        continue;
      const bool isUnset = object->space == Space::Unset;
      const std::string message =
          isUnset ? text("'{0}' is given a pointer that was never set", release.by)
          : allocator == release.allocator
              ? text("'{0}' is given an address {1} bytes into {2}, not its start", release.by,
                     release.offset->value, nameOf(*object))
              : text("'{0}' cannot free {1}", release.by, nameOf(*object));
      for (const auto &failure : checks.require(Never{{trace, release}, release.choice, object}))
        failure
            .report(release.place,
                    message + (isCudas(release.allocator) ? ": the call fails, and frees nothing"
                                                          : ": the process crashes"))
            .callers(release)
            .origin(*object)
            .advice(isUnset ? "start it as null, or free only what was allocated"
                            : adviceFor(allocator).str());
    }
}

} // namespace

extern const Rule mismatchedFree{
    .id = "mismatched-free",
    .summary = "Memory is released by a function that does not match its allocator.",
    .why = R"(
Each allocator has its own release function. `cudaFree` or `cudaFreeHost` on the wrong kind of
memory fails with error 1, and the memory leaks. `free` or `delete` on CUDA's memory can crash the
process or corrupt its heap. The rule also reports an address inside a CUDA allocation, where its
start is needed, and a member that a destructor frees though a constructor leaves it unset.

It is an error, or a warning where only another method shows how a member was allocated.
)",
    .bad = R"(
float download(const float *value) {
  float *staging;
  cudaMallocHost(&staging, sizeof(float));
  cudaMemcpy(staging, value, sizeof(float), cudaMemcpyDeviceToHost);
  float result = *staging;
  cudaFree(staging);
  return result;
}
)",
    .good = R"(
float download(const float *value) {
  float *staging;
  cudaMallocHost(&staging, sizeof(float));
  cudaMemcpy(staging, value, sizeof(float), cudaMemcpyDeviceToHost);
  float result = *staging;
  cudaFreeHost(staging);
  return result;
}
)",
    .fix = R"(
Use `cudaFree` for `cudaMalloc` and `cudaMallocManaged`, `cudaFreeHost` for `cudaMallocHost` and
`cudaHostAlloc`, `free` for `malloc`, and `delete` for `new`. Registered memory goes back to its own
allocator after `cudaHostUnregister`.
)",
    .quiet = R"(
- An allocator and a release function that are chosen by the same flag.
- `cudaFree` on memory from `cudaMallocAsync`.
- A pointer whose allocator is not known.
)",
    .check = check,
};

} // namespace cudalint
