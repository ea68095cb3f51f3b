#include "fixes/fixes.h"
#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

/// `cudaMemcpyKind`, by value: bit 0 says that the target is on the device, and bit 1 the source.
constexpr std::array kindNames{"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                               "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};

/// Nothing for memory that is at home on either side.
std::optional<bool> isOnDevice(const Object *object) {
  if (!object || object->wasRegistered)
    return std::nullopt;
  if (object->space == Space::Constant)
    return object->variable && object->variable->storage == Variable::Storage::Constant;
  if (object->space == Space::Device || object->space == Space::Host)
    return object->space == Space::Device;
  return std::nullopt;
}

void checkTransfer(Checks &checks, const Trace &trace, const Transfer &transfer) {
  const Int kind = transfer.direction->constant().value_or(-1);
  if (!Range{0, 3}.contains(kind))
    return;
  const std::array objects{onlyObjectOf(checks.terms, transfer.target.pointer, transfer.when),
                           onlyObjectOf(checks.terms, transfer.source.pointer, transfer.when)};
  size_t rightKind = 0;
  const Object *misplaced = nullptr;
  for (const auto [bit, object] : llvm::enumerate(objects)) {
    const bool isSaidOnDevice = ((kind >> bit) & 1) != 0;
    const std::optional<bool> side = isOnDevice(object);
    if (side && *side != isSaidOnDevice)
      misplaced = object;
    // Pinned memory passes for either side, but the advice calls it the host's.
    const bool isPinned = object && object->space == Space::Pinned;
    rightKind |= size_t{side.value_or(isSaidOnDevice && !isPinned)} << bit;
  }
  if (!misplaced)
    return;
  for (const auto &failure : checks.require(Never{{trace, transfer}, nullptr, misplaced}))
    failure
        .report(transfer.place,
                text("this copy says {0}, but its {1} {2} is in {3} memory",
                     kindNames[static_cast<size_t>(kind)],
                     misplaced == objects[0] ? "target" : "source", nameOf(*misplaced),
                     *isOnDevice(misplaced) ? "device" : "host"))
        .callers(transfer)
        .origin(*misplaced)
        .advice(misplaced->symbol ? "use 'cudaMemcpyToSymbol' or 'cudaMemcpyFromSymbol'"
                                  : text("the pointers call for {0}; the target comes first",
                                         kindNames[rightKind]))
        .fix(misplaced->symbol ? std::nullopt
                               : copyKindFix(transfer, kindNames[kind], kindNames[rightKind]));
}

void check(Checks &checks) {
  for (const Trace &trace : checks.analysis.traces())
    for (const Transfer &transfer : trace.transfers)
      if (transfer.direction)
        checkTransfer(checks, trace, transfer);
}

} // namespace

extern const Rule copyDirection{
    .id = "copy-direction",
    .summary = "The direction of a copy contradicts where its pointers came from.",
    .why = R"(
`cudaMemcpy` takes the destination first, then the source, and its kind must agree with both. A copy
with the wrong kind, or with its pointers swapped, typically fails with error 1 and leaves the
destination as it was. The address of a `__device__` variable, taken on the host, counts as host
memory.

It is always an error.
)",
    .bad = R"(
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

void run() {
  float host[256];
  float *out;
  cudaMalloc(&out, sizeof host);
  fill<<<1, 256>>>(out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyHostToDevice);
  cudaFree(out);
}
)",
    .good = R"(
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

void run() {
  float host[256];
  float *out;
  cudaMalloc(&out, sizeof host);
  fill<<<1, 256>>>(out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(out);
}
)",
    .fix = R"(
Check the order of the pointers, then correct the kind. `cudaMemcpyDefault` lets the runtime work
out the direction.
)",
    .quiet = R"(
- `cudaMemcpyDefault`.
- An end that is managed, pinned or registered memory.
- A pointer whose origin is not known.
)",
    .check = check,
};

} // namespace cudalint
