#include "analysis/query/rounding.h"
#include "model/walk.h"
#include "rules/fixes/fixes.h"
#include "rules/support/findings.h"

#include <set>

namespace cudalint {
namespace {

void checkOverrun(Terms &terms, const Trace &trace, const Transfer &transfer,
                  const Transfer::End &end, const Target &target, Findings &findings) {
  const Object &object = *target.object;
  const Term reach = terms.add(target.offset, end.length);
  if (terms.atMost(reach, object.size)->isTrue())
    return;
  const Question question{
      &trace,
      transfer.order,
      terms.all({transfer.when, target.when, terms.compare(Kind::AtLeast, end.length, 1),
                 terms.compare(Kind::AtLeast, object.size, 1)}),
      {reach, object.size}};
  std::optional<Scenario> found;
  Claim claim = Claim::No;
  bool sometimesFits = false;
  for (const Trial trial : trialsFor(terms, question)) {
    std::optional<Scenario> scenario =
        trial == Trial::Round ? std::nullopt : findScenario(terms, question, trial);
    if (!scenario)
      continue;
    const bool overruns = scenario->valueOf(terms.less(object.size, reach)) == 1;
    const Claim strength =
        claimAbout(scenario->inputsOf({reach}), scenario->inputsOf({object.size}));
    sometimesFits |= !overruns;
    if (overruns && strength > claim) {
      found = std::move(scenario);
      claim = strength;
    }
  }
  if (!found || (claim != Claim::Yes && sometimesFits))
    return;
  const Witness witness = witnessOf(*found, found->inputsOf({reach, object.size}));
  const Int size = found->valueOf(object.size).value_or(0);
  findings
      .add(witness.severity, transfer.place,
           text("this {0} goes past the end of {1}:{2} it {3} up to byte {4} of {5}",
                transfer.fill ? "fill" : "copy", nameOf(object), witness.with,
                &end == &transfer.target ? "writes" : "reads", found->valueOf(reach).value_or(0),
                size),
           object.origin)
      .callers(transfer)
      .origin(object, size)
      .advice("make the two sizes agree; both count bytes")
      .fix(copyWholeFix(terms, transfer, object));
}

/// Whether `size` is a factor of it as it was written.
bool isMultipleOf(Term bytes, Int size) {
  if (!bytes->isConstant())
    return bytes->kind == Kind::Sum && llvm::all_of(bytes->coefficients, [&](Int factor) {
             return size > 0 && factor % size == 0;
           });
  return bytes->shape == Shape::Multiply && llvm::any_of(bytes->operands, [&](Term factor) {
           return factor->is(size) || isMultipleOf(factor, size);
         });
}

bool mayFillEitherEnd(Terms &terms, const Transfer &transfer) {
  return llvm::any_of(
      std::array{transfer.target.pointer, transfer.source.pointer}, [&](Term pointer) {
        return pointer &&
               llvm::any_of(targetsOf(terms, pointer, transfer.when), [&](const Target &target) {
                 return !target.object || target.object->isSummary ||
                        target.object->size == transfer.bytes;
               });
      });
}

/// Whether a count lacks the `sizeof` with which the object was allocated.
bool countsElements(Terms &terms, const Transfer &transfer, const Object &object,
                    const Type &element) {
  if (!object.size || element.size <= 1 || element.kind == Type::Kind::Record ||
      !isCountOf(terms, transfer.bytes, object.size, element.size))
    return false;
  // Bytes that fill the other buffer mean that this one is larger than it needs to be.
  if (isMultipleOf(transfer.bytes, element.size) && mayFillEitherEnd(terms, transfer))
    return false;
  return !anyNode(*transfer.bytesArgument,
                  [](const Node &node) { return node.place.text().contains("sizeof"); });
}

/// A count that leaves out the size of an element, or takes a pointer's for it.
void checkShortCount(Terms &terms, const Transfer &transfer, const Target &target,
                     Findings &findings) {
  const Object &object = *target.object;
  const Type *element = object.type;
  while (element && element->kind == Type::Kind::Array)
    element = element->element;
  if (!transfer.bytes || !element || element->isPointer() || !target.offset->is(0) ||
      transfer.bytes == object.size)
    return;
  if (transfer.bytes->shape == Shape::SizeOfPointer &&
      !(object.size && object.size->is(transfer.bytes->value)))
    findings
        .add(Severity::Error, transfer.place,
             text("'{0}' is the size of a pointer, 8 bytes, and not that of {1}",
                  transfer.bytesArgument->place, nameOf(object)))
        .origin(object)
        .advice("pass the number of elements times the size of one")
        .fix(copyWholeFix(terms, transfer, object));
  else if (countsElements(terms, transfer, object, *element))
    findings
        .add(Severity::Error, transfer.place,
             text("'{0}' counts the elements of {1}, but this call counts bytes, so it covers only "
                  "1/{2} of them",
                  transfer.bytesArgument->place, nameOf(object), element->size))
        .origin(object)
        .advice(text("multiply it by 'sizeof({0})'", element->name))
        .fix(countBytesFix(transfer, *element));
}

/// Bytes as a count times a `sizeof`, which is the smaller of two constants. Else a null count.
std::pair<Term, Int> countAndSizeOf(Term bytes) {
  if (bytes->kind == Kind::Wrap)
    return countAndSizeOf((*bytes)[0]);
  if (bytes->kind == Kind::Sum && bytes->operands.size() == 1 && bytes->value == 0)
    return {(*bytes)[0], bytes->coefficients[0]};
  if (!bytes->isConstant() || bytes->shape != Shape::Multiply)
    return {nullptr, 1};
  const size_t smaller = (*bytes)[1]->value < (*bytes)[0]->value ? 1 : 0;
  return {(*bytes)[1 - smaller], (*bytes)[smaller]->value};
}

/// The factor by which `whole` is larger than `part`; 0 unless both have the same count.
Int ratioOfSizes(Term whole, Term part) {
  const auto [count, large] = countAndSizeOf(whole);
  const auto [sameCount, small] = countAndSizeOf(part);
  const bool isSame = count && sameCount &&
                      (count == sameCount || (count->isConstant() && sameCount->is(count->value)));
  return isSame && small > 1 && large % small == 0 ? large / small : 0;
}

/// Both buffers hold one type, but the count is multiplied by the size of another.
void checkElementSize(Terms &terms, const Transfer &transfer, Findings &findings) {
  if (!transfer.source.pointer || !transfer.bytes)
    return;
  const Object *source = onlyObjectOf(terms, transfer.source.pointer, transfer.when);
  const Object *target = onlyObjectOf(terms, transfer.target.pointer, transfer.when);
  if (!source || !target || !source->size || !source->type || source->type != target->type ||
      target->size != transfer.bytes)
    return;
  const Int ratio = ratioOfSizes(source->size, transfer.bytes);
  if (ratio > 1 && source->type->size % ratio == 0 &&
      !isMultipleOf(transfer.bytes, source->type->size) &&
      isMultipleOf(source->size, source->type->size))
    findings
        .add(Severity::Error, transfer.place,
             text("'{0}' takes {1} bytes an element, but a '{2}' has {3}, so only 1/{4} of {5} is "
                  "copied",
                  transfer.bytesArgument->place, source->type->size / ratio, source->type->name,
                  source->type->size, ratio, nameOf(*source)))
        .origin(*source)
        .origin(*target)
        .advice(text("allocate and copy with 'sizeof({0})'", source->type->name));
}

void check(Analysis &analysis, Findings &findings) {
  Terms &terms = analysis.terms();
  // Loops and helpers make one copy many times. Under another condition it is another question.
  std::set<std::pair<Place, std::array<Term, 5>>> asked;
  for (const Trace &trace : analysis.traces())
    for (const Transfer &transfer : trace.transfers)
      for (const Transfer::End *end : {&transfer.target, &transfer.source}) {
        if (!end->pointer || findings.hasError(transfer.place))
          continue;
        if (end == &transfer.source)
          checkElementSize(terms, transfer, findings);
        for (const Target &target : targetsOf(terms, end->pointer, transfer.when)) {
          if (!target.object || target.when->has(OnGuess))
            continue;
          const std::array question{transfer.when, target.when, target.offset, end->length,
                                    target.object->size};
          if (target.object->size && asked.emplace(transfer.place, question).second)
            checkOverrun(terms, trace, transfer, *end, target, findings);
          checkShortCount(terms, transfer, target, findings);
        }
      }
}

} // namespace

extern const Rule copySize{
    .id = "copy-size",
    .summary = "A copy or memset has the wrong size for its buffers.",
    .why = R"(
Copies and memsets count bytes. A count of elements, or `sizeof` a pointer or the wrong type, covers
only the start of the buffer, and no call fails. A size that passes the end of a device allocation
fails with error 1. One that passes the end of a host buffer overruns it.

It is a warning when an overrun needs an input, and an error otherwise.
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
