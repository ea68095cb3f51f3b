#include "fixes/fixes.h"
#include "policy/checks.h"
#include "rules/rule.h"
#include "rules/support/causes.h"

#include <set>

namespace cudalint {
namespace {

void checkEnd(Checks &checks, FaultCauses &causes, const Trace &trace, const Transfer &transfer,
              const Transfer::End &end, const Target &target) {
  for (const auto &overrun : checks.require(Fits{{trace, transfer}, end, target})) {
    const Object &object = *target.object;
    const Int size = overrun.witness().size.value_or(0);
    overrun
        .report(transfer.place,
                text("this {0} goes past the end of {1}:{2} it {3} up to byte {4} of {5}",
                     transfer.isOperand ? "call"
                     : transfer.fill    ? "fill"
                                        : "copy",
                     nameOf(object), overrun.with(), &end == &transfer.target ? "writes" : "reads",
                     overrun.witness().offset.value_or(0), size),
                causes.of(object, transfer.place))
        .callers(transfer)
        .origin(object, size)
        .advice(transfer.isOperand ? "make the call's sizes agree with the buffer's"
                                   : "make the two sizes agree; both count bytes")
        .fix(transfer.isOperand ? std::nullopt : copyWholeFix(checks.terms, transfer, object));
  }
}

void reportCount(Terms &terms, const Transfer &transfer, const Failure<WrongCount> &wrong) {
  const Place count = transfer.bytesArgument->place;
  const Object &object = *wrong.object;
  const auto reportOtherType = [&](const char *done) -> Draft {
    return wrong
        .report(transfer.place,
                text("'{0}' takes {1} bytes an element, but a '{2}' has {3}, so only 1/{4} of {5} "
                     "is {6}",
                     count, wrong.element->size / wrong.ratio, wrong.element->name,
                     wrong.element->size, wrong.ratio, nameOf(object), done))
        .origin(object);
  };
  if (wrong.kind == WrongCount::Kind::SizeOfPointer)
    wrong
        .report(transfer.place, text("'{0}' is the size of a pointer, 8 bytes, and not that of {1}",
                                     count, nameOf(object)))
        .origin(object)
        .advice("pass the number of elements times the size of one")
        .fix(copyWholeFix(terms, transfer, object));
  else if (wrong.kind == WrongCount::Kind::OneElement)
    wrong
        .report(transfer.place, text("'{0}' covers only the first element of {1}, and the next "
                                     "kernel counts on others too",
                                     count, nameOf(object)))
        .note(wrong.sibling, "each block has its own here")
        .advice("multiply it by the number of elements");
  else if (wrong.kind == WrongCount::Kind::OtherBuffer)
    wrong
        .report(transfer.place, text("'{0}' is the size of {1}, but this copies {2}", count,
                                     nameOf(*wrong.target), nameOf(object)))
        .note(wrong.sibling, "the copy before has the same count")
        .origin(object)
        .advice("pass the size that it was allocated with");
  else if (wrong.kind == WrongCount::Kind::OtherType && !wrong.target)
    reportOtherType("filled").advice(text("fill it with 'sizeof({0})'", wrong.element->name));
  else if (wrong.kind == WrongCount::Kind::Elements ||
           wrong.kind == WrongCount::Kind::ElementsOfKernel)
    wrong
        .report(
            transfer.place,
            text("'{0}' counts the elements of {1}, but this call counts bytes, so it covers only "
                 "1/{2} of them",
                 count, nameOf(object), wrong.ratio))
        .origin(object)
        .note(wrong.sibling, wrong.kind == WrongCount::Kind::Elements
                                 ? "here the same count is turned into bytes"
                                 : "here a kernel uses that many elements")
        .advice(text("multiply it by 'sizeof({0})'", wrong.element->name))
        .fix(countBytesFix(transfer, *wrong.element));
  else
    reportOtherType("copied")
        .origin(*wrong.target)
        .advice(text("allocate and copy with 'sizeof({0})'", wrong.element->name));
}

void checkAllocations(Checks &checks, FaultCauses &causes, const Trace &trace) {
  for (const Allocation &made : trace.allocations)
    if (isCudas(made.object->allocator))
      for (const auto &wrong : checks.require(AllocatesBytes{{trace, made}}))
        wrong
            .report(
                made.place,
                text("this allocates a count of elements as bytes, so {0} holds only 1/{1} of them",
                     nameOf(*made.object), wrong.ratio),
                causes.of(*made.object, made.place))
            .note(wrong.sibling, "here the same count is turned into bytes")
            .advice(text("multiply it by 'sizeof({0})'", wrong.element->name));
}

void check(Checks &checks) {
  FaultCauses causes;
  // Loops and helpers make one copy many times. Under another condition it is another question.
  std::set<std::pair<Place, std::array<Term, 5>>> asked;
  for (const Trace &trace : checks.analysis.traces())
    for (const Transfer &transfer : trace.transfers) {
      for (const Transfer::End *end : {&transfer.target, &transfer.source})
        if (end->pointer)
          for (const Target &target : targetsOf(checks.terms, end->pointer, transfer.when))
            if (asked
                    .emplace(transfer.place,
                             std::array{transfer.when, target.when, target.offset, end->length,
                                        target.object ? target.object->size : nullptr})
                    .second)
              checkEnd(checks, causes, trace, transfer, *end, target);
      if (transfer.bytes)
        for (const auto &wrong : checks.require(CountsBytes{{trace, transfer}}))
          reportCount(checks.terms, transfer, wrong);
    }
  for (const Trace &trace : checks.analysis.traces())
    checkAllocations(checks, causes, trace);
}

} // namespace

extern const Rule copySize{
    .id = "copy-size",
    .summary = "A copy or memset has the wrong size for its buffers.",
    .why = R"(
Copies and memsets count bytes. A count of elements, or `sizeof` a pointer or the wrong type, covers
only the start of the buffer, and no call fails. A size that passes the end of a device allocation
fails with error 1. One that passes the end of a host buffer overruns it.

It is a warning when an overrun needs an input, or when only a kernel's guard or other code shows that a
size counts elements, be it a copy's or an allocation's. So is a memset of one counter where each block has its
own, one with the size of a smaller type, and a copy that repeats the size of the buffer before.
Otherwise it is an error. The operands of cuBLAS, cuFFT, CUB and Thrust are checked too.
)",
    .bad = R"(
float *upload(const float *host) {
  const int n = 1000;
  float *values;
  cudaMalloc(&values, n * sizeof(float));

  cudaMemcpy(values, host, n, cudaMemcpyHostToDevice);
  return values;
}
)",
    .good = R"(
float *upload(const float *host) {
  const int n = 1000;
  float *values;
  cudaMalloc(&values, n * sizeof(float));

  cudaMemcpy(values, host, n * sizeof(float), cudaMemcpyHostToDevice);
  return values;
}
)",
    .fix = R"(
Multiply the count by the size of an element. Better, compute the bytes once and use them for both
the allocation and the copy.
)",
    .quiet = R"(
- A deliberate copy of part of a buffer.
- A count of elements for a buffer of bytes.
- `sizeof` a pointer for a table of pointers.
)",
    .check = check,
};

} // namespace cudalint
