// What each rule's fault looks like on a GPU.
#include "repro/symptoms.h"

#include "analysis/trace/pointers.h"

namespace cudalint {
namespace {

Symptom reported(const char *tool, const std::string &what, const char *output) {
  return {tool, "compute-sanitizer reports " + what + ".", output};
}

Symptom invalidAccess() {
  return reported("memcheck", "an invalid access", "Invalid __(global|shared|local)__ ");
}

/// The distance tells it from the overrun of a buffer that is merely too short.
Symptom wildAccess() {
  return reported("memcheck", "an invalid access, far from any allocation",
                  "is [0-9,]{9,} bytes (before|after) the nearest allocation");
}

Symptom refusedCall() {
  return reported("memcheck", "a call that the runtime refuses", "Program hit cudaErrorInvalid");
}

Symptom misalignedAccess() { return reported("memcheck", "a misaligned access", "[Mm]isaligned"); }

Symptom wrongResults(const Trace &trace) {
  if (trace.entry->isMain())
    return {.words = "no tool sees this fault. If the program checks its results, it fails.",
            .status = "not 0"};
  return {.words = "no tool sees this fault. The results are wrong: add a check of them."};
}

/// The runtime knows the sizes of its own allocations only.
bool isCopyRefused(Situation &situation) {
  const std::optional<Int> size = situation.evidence.fails.witness.size;
  for (const Transfer &copy : situation.trace.transfers)
    for (const Term end : {copy.target.pointer, copy.source.pointer})
      if (size && end && copy.place == situation.evidence.site.place)
        for (const Target &target : targetsOf(situation.terms, end, copy.when))
          if (const Object *object = target.object;
              object && (object->space != Space::Host || object->symbol) &&
              situation.valueOf(object->size) == *size)
            return true;
  return false;
}

/// An unsigned index wraps to the buffer's start, and a signed one to far before it.
bool wrapsInside(const Situation &situation) {
  return situation.wrappingIndex && !situation.wrappingIndex->type->isSigned;
}

bool isUseBy(const Situation &situation, Use::By by) {
  return llvm::any_of(situation.trace.uses, [&](const Use &use) {
    return use.place == situation.evidence.place && use.by == by;
  });
}

Symptom badLaunch(const Situation &situation) {
  // A launch whose threads fail was accepted, as one is that gives no dynamic shared memory.
  if (!situation.evidence.fails.witness.threads.empty())
    return reported("memcheck", "an invalid access to shared memory", "Invalid __shared__ ");
  const Launch *launch = situation.launch;
  if (launch && launch->run && !launch->mayBeCooperative() &&
      llvm::any_of(launch->run->steps,
                   [](const Step &step) { return step.kind == Step::Kind::GridBarrier; }))
    return reported("memcheck", "a trap at the grid's barrier", "Trace/breakpoint trap");
  return reported("memcheck", "that the launch is refused",
                  "Program hit cudaError(InvalidValue|InvalidConfiguration|LaunchOutOfResources|"
                  "InvalidClusterSize|CooperativeLaunchTooLarge)");
}

/// The runtime and cuBLAS refuse what breaks their rules. The other libraries go on.
Symptom misusedLibrary(const Situation &situation) {
  for (const Transfer &operand : situation.trace.transfers) {
    if (operand.place != situation.evidence.place || !operand.function)
      continue;
    if (operand.function->name.starts_with("cublas"))
      return {.words = "cuBLAS refuses the call.", .output = "On entry to .* had an illegal value"};
    if (!operand.isOperand)
      return refusedCall();
  }
  return wrongResults(situation.trace);
}

/// Work in the default stream is refused only if the captured stream is a blocking one.
Symptom spoiltCapture(const Trace &trace) {
  Symptom symptom = reported("memcheck", "a call that the capture refuses, or an invalid access",
                             "Program hit cudaErrorStreamCapture|Invalid __global__ ");
  symptom.words += " Work that is only missing from the graph gives wrong results.";
  symptom.status = wrongResults(trace).status;
  return symptom;
}

bool isSignedProductOfHost(const Situation &situation) {
  return !situation.launch &&
         llvm::any_of(situation.trace.narrowSizes, [&](const NarrowIndex &product) {
           return product.place == situation.evidence.place && product.type->isSigned;
         });
}

/// synccheck sees a lane that its own mask leaves out, but not a read from a lane that is absent.
bool isLaneOutsideMask(Situation &situation) {
  const Witness &witness = situation.evidence.fails.witness;
  if (witness.threads.empty())
    return false;
  const Triple &at = witness.threads.front().thread;
  const Int lane = (at[0] + (witness.block[0] * (at[1] + (witness.block[1] * at[2])))) % 32;
  return llvm::any_of(situation.faultySteps(), [&](const Step *step) {
    const std::optional<Int> mask = step->kind == Step::Kind::Warp && step->offset
                                        ? situation.fixed(step->offset)->constant()
                                        : std::nullopt;
    return mask && ((*mask >> lane) & 1) == 0;
  });
}

} // namespace

Symptom symptomOf(llvm::StringRef rule, Situation &situation) {
  const auto isOneOf = [&](std::initializer_list<llvm::StringRef> rules) {
    return llvm::is_contained(rules, rule);
  };
  if (rule == "index-overflow" && isSignedProductOfHost(situation))
    return {.words = "the host compiler's sanitizer stops the program at the product.",
            .output = hostOverflow.str()};
  if (rule == "index-overflow" && !wrapsInside(situation))
    return situation.wrappingIndex ? wildAccess() : invalidAccess();
  if (isOneOf({"out-of-bounds", "unbounded-index", "host-pointer-to-kernel"}))
    return invalidAccess();
  if (isOneOf({"copy-direction", "double-free"}) ||
      (rule == "copy-size" && isCopyRefused(situation)))
    return refusedCall();
  if (rule == "device-pointer-on-host" ||
      (rule == "use-after-free" && isUseBy(situation, Use::By::Host)))
    return {.words = "the program ends with a segmentation fault.", .status = "139"};
  if (rule == "use-after-free")
    return situation.launch ? invalidAccess() : refusedCall();
  if (rule == "mismatched-free")
    return llvm::any_of(situation.trace.releases,
                        [&](const Release &release) {
                          return release.place == situation.evidence.site.place &&
                                 isCudas(release.allocator);
                        })
               ? refusedCall()
               : Symptom{.words = "the C library stops the program, or it crashes.",
                         .status = "not 0"};
  if (rule == "invalid-launch-config")
    return badLaunch(situation);
  if (rule == "misaligned-access")
    return misalignedAccess();
  if (rule == "tensor-layout")
    return situation.trusted.isAlignment ? misalignedAccess() : invalidAccess();
  if (rule == "device-recursion")
    return reported("memcheck", "a stack overflow", "Stack overflow");
  if (rule == "device-memory-leak")
    return reported("memcheck --leak-check full", "a leak", "Leaked [0-9,]+ bytes");
  if (rule == "uninitialized-device-memory")
    return reported("initcheck", "a read of uninitialized memory", "[Uu]ninitialized ");
  if (rule == "shared-race")
    return reported("racecheck", "a race", "Race reported between");
  if (rule == "divergent-barrier" || (rule == "warp-mask" && isLaneOutsideMask(situation)))
    return reported("synccheck", "a barrier error", "Barrier error detected");
  if (rule == "device-assert")
    return {.words = "the assertion fails.", .output = "Assertion .* failed"};
  if (rule == "wrong-stream" && isUseBy(situation, Use::By::QueuedFree))
    return reported("memcheck --track-stream-ordered-races all", "a use after the free",
                    "Use-after-free");
  if (rule == "library-misuse")
    return misusedLibrary(situation);
  if (rule == "graph-capture")
    return spoiltCapture(situation.trace);
  return wrongResults(situation.trace);
}

} // namespace cudalint
