#include "policy/checks.h"
#include "rules/rule.h"
#include "rules/support/causes.h"

namespace cudalint {
namespace {

const char *wordingOf(const Leak &leak) {
  switch (leak.of) {
  case Leak::Of::Renewal:
    return "'{0}' is allocated anew and not given back first, though other members of '{1}' are";
  case Leak::Of::Resize:
    return "'{0}' of '{1}' is made anew when its size changes, and the old one is not given back";
  case Leak::Of::Assignment:
    return "assigning to a '{1}' overwrites '{0}', and the old one is not given back";
  case Leak::Of::EarlyReturn:
    return "'{0}' of '{1}' is not given back on an early return, and the next call overwrites it";
  case Leak::Of::End:
    break;
  }
  return "'{0}' is never given back, though the other members of '{1}' are";
}

const char *noteOf(const Leak &leak) {
  return leak.of == Leak::Of::Resize        ? "the size is tested here"
         : leak.of == Leak::Of::EarlyReturn ? "the function returns here"
                                            : "this leaves it out";
}

void checkMembers(Checks &checks) {
  for (const OwnedMember &member : checks.analysis.program.members.each())
    for (const auto &leak : checks.require(MemberFreed{{member.allocation}, member}))
      leak.report(leak.place(), text(wordingOf(leak), member.name, member.record))
          .note(leak.of == Leak::Of::EarlyReturn ? leak.exit : leak.skippedFree, noteOf(leak))
          .advice(text("call '{0}' on it there", member.resource.destroyer));
}

std::string cureFor(const Allocation &made) {
  const std::optional<Resource> resource = resourceOf(made);
  return text("{0} on every path, or give it an owner with a destructor",
              resource ? text("call '{0}'", resource->destroyer) : "free it");
}

std::string messageFor(const Failure<Leak> &leak, const Object &lost, llvm::StringRef name) {
  if (leak.failedCall)
    return text("{0} is lost when '{1}' fails{2}", name, leak.failedCall, leak.with());
  if (leak.isHandedOut)
    return text("{0} is lost on a path that neither frees it nor hands it to the caller{1}", name,
                leak.with());
  if (lost.allocator == Allocator::Handle)
    return text("{0} is never destroyed{1}, so each call makes one more", name, leak.with());
  return text("{0} is never freed{1}, {2}", name, leak.with(),
              leak.isHeldByMain ? "though other buffers are" : "and its last pointer is lost");
}

/// The call of the wrapper that allocates for a function's variable, or else the allocation itself.
Naming requestFor(const Trace &trace, const Allocation &made) {
  Naming request{made, nameOf(*made.object)};
  for (const CallSite *site = made.stack; site->caller && !site->callee->isMethod;
       site = site->caller) {
    const auto isCallers = [&](const Naming &naming) {
      return naming.object == made.object && site->caller->callee->extent.contains(naming.declared);
    };
    if (const auto naming = llvm::find_if(trace.namings, isCallers);
        site->place && naming != trace.namings.end())
      request = {{made.order, site->place, site->caller, made.when}, text("'{0}'", naming->name)};
  }
  return request;
}

void checkAllocations(Checks &checks, const Trace &trace) {
  FaultCauses causes;
  for (const Allocation &made : trace.allocations)
    if (isCudas(made.object->allocator) || made.object->allocator == Allocator::Handle)
      for (const auto &leak : checks.require(Freed{{trace, made}})) {
        const Naming request = requestFor(trace, made);
        const Place inWrapper = request.place == made.place ? Place() : made.place;
        // One way to clean up cures all of a function's failures, or all of a record's members.
        leak.report(request.place, messageFor(leak, *made.object, request.name),
                    leak.failedCall ? trace.entry->place
                                    : causes.ofMembers(leak.lostOwner, request.place))
            .formerAnchor(inWrapper)
            .note(inWrapper, "it is allocated here")
            .callers(request)
            .note(leak.exit, "the function returns here")
            .note(leak.skippedFree, "some paths skip this")
            .note(leak.lostOwner, "the record that holds it is made here, and never freed either")
            .advice(cureFor(made));
      }
}

void check(Checks &checks) {
  checkMembers(checks);
  for (const Trace &trace : checks.analysis.traces())
    checkAllocations(checks, trace);
  for (const Trace &trace : checks.analysis.faultTraces())
    if (trace.failing == Failing::Acquisitions)
      checkAllocations(checks, trace);
}

} // namespace

extern const Rule deviceMemoryLeak{
    .id = "device-memory-leak",
    .summary = "Device memory or a handle is made, and is lost before it is given back.",
    .why = R"(
Lost device memory stays allocated until the process ends. A function that leaks on each call fills
the GPU, and some other allocation then fails with error 2. Streams, events, graphs, textures and
libraries' handles leak in the same way. So does a member that its class's destructor leaves out, or
that a change of size or an assignment overwrites, or that a method frees at its end but not on an
early return. Where a wrapper allocates, the finding stands at its call.

The rule follows normal paths, early returns and loops, and the return after a later allocation,
`fopen` or `fread` has failed. A buffer that `main` still holds at its end is reported only when at
least half of its kind are freed.

It is an error when it happens with the values in the source. It is a warning when it needs an input
or a failure, or when the buffer lasts as long as `main`.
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
- A path that ends in `exit` or a `throw`, or that follows a failed copy, launch or wait.
- A pointer that is returned or stored, or passed to unknown code and not plainly freed afterwards.
- A `main` that leaves all of its buffers to the end of the process.
- Memory that `cudaDeviceReset` releases.
)",
    .check = check,
};

} // namespace cudalint
