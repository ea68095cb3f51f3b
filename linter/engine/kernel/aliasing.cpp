// Whether two `__restrict__` parameters are given one buffer in a way that the kernel can notice.
#include "engine/engine.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// Pointers further apart than this may be two parts of one slab.
constexpr Int mostBytesApart = 64;

/// Two loops over the same elements have different counters.
Term inSecondIteration(Terms &terms, Term offset) {
  Variables counters;
  collectVariables(offset, OnCounter, counters);
  for (const Term counter : counters)
    if (counter->role == Role::Counter)
      offset = substitute(terms, offset, counter, terms.number(1));
  return offset;
}

/// An access that sees what `write` stores, other than a thread's read of the element that it
/// then writes. Sets `isOpen` if it cannot tell of some access.
const Step *observerOf(Engine &engine, FixedLaunch &fixed, const Step &write, bool &isOpen) {
  Terms &terms = engine.terms;
  const bool isRepeated = write.when->has(OnCounter) && !write.offset->has(OnCounter);
  const llvm::ArrayRef<Step> steps = fixed.launch->run->steps;
  const auto readsOwnElement = [&](const Step &read) {
    return read.kind == Step::Kind::Read && read.object == write.object &&
           llvm::any_of(steps, [&](const Step &own) {
             return own.writes() && own.object == read.object &&
                    inSecondIteration(terms, own.offset) == inSecondIteration(terms, read.offset) &&
                    read.order < own.order && (!isRepeated || read.place == own.place);
           });
  };
  const bool worksInPlace = llvm::any_of(steps, readsOwnElement);
  for (const Step &step : steps) {
    if (!step.isAccess() || step.object != write.object || &step == &write ||
        (step.writes() ? worksInPlace && step.offset != write.offset : readsOwnElement(step)))
      continue;
    const Answer first = engine.solve(*fixed.launch, asEvidence(terms, fixed(step.when)));
    const std::optional<Int> byte = first ? first.valueOf(fixed(step.offset)) : std::nullopt;
    isOpen |= !byte && first.result != Answer::Result::Impossible;
    if (!byte)
      continue;
    const Term distance = terms.add(fixed(write.offset), -*byte);
    const Answer second = engine.solve(
        *fixed.launch, terms.all({asEvidence(terms, fixed(write.when)),
                                  terms.compare(Kind::AtMost, distance, mostBytesApart),
                                  terms.compare(Kind::AtLeast, distance, -mostBytesApart)}));
    if (second)
      return &step;
    isOpen |= second.isUnknown();
  }
  return nullptr;
}

Decision<Alias> staysApart(Engine &engine, const Run &run, size_t first, size_t second) {
  Terms &terms = engine.terms;
  const Launch &launch = run.launch;
  const Object *object = onlyObjectOf(terms, launch.arguments[first], launch.when);
  const std::optional<Int> gap =
      terms.subtract(launch.arguments[first], launch.arguments[second])->constant();
  const Object *other = onlyObjectOf(terms, launch.arguments[second], launch.when);
  if (!object || !other)
    return {Unknown{Reason::UnknownPointer, launch.place, "an argument"}};
  if (object != other || object->space == Space::Null)
    return {proved};
  if (!gap || magnitude(*gap) > mostBytesApart)
    return {Unknown{Reason::HardCondition, launch.place}};
  if (engine.samples(run).empty())
    return {engine.unreached(launch)};
  FixedLaunch &fixed = engine.samples(run).front();
  bool isOpen = false;
  for (const Step &write : run.steps())
    if (write.writes() && write.object == object)
      if (const Step *observer = observerOf(engine, fixed, write, isOpen))
        return {
            failing(fixed, {}, {}),
            {run.kernel().parameters[first], run.kernel().parameters[second], &write, observer}};
  return {isOpen ? Verdict(Unknown{Reason::HardCondition, launch.place}) : tried};
}

} // namespace

Decisions<Alias> decide(Engine &engine, const RestrictKept &run) {
  const std::vector<const Variable *> &parameters = run.kernel().parameters;
  const auto isPromised = [&](size_t index) {
    return parameters[index]->isRestrict && parameters[index]->isUsed;
  };
  if (run.launch.isSynthetic)
    return {{Unknown{Reason::NoLaunch}}};
  Decisions<Alias> decisions;
  for (size_t second = 0; second < parameters.size(); ++second)
    for (size_t first = 0; first < second; ++first)
      if (isPromised(first) && isPromised(second) &&
          !(parameters[first]->type->pointsToConst && parameters[second]->type->pointsToConst))
        decisions.push_back(staysApart(engine, run, first, second));
  return decisions;
}

} // namespace cudalint
