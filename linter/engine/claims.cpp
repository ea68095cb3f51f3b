#include "engine/claims.h"

#include "analysis/trace/events.h"
#include "analysis/trace/pointers.h"

namespace cudalint {
namespace {

/// What an input is a side of, and whether it is counted from the end: `size(-1)` may be `size(1)`.
using Sides = std::pair<const Object *, bool>;

Sides sidesOf(const Trace &trace, Term input) {
  const Cell cell = trace.sources.cells.lookup(input);
  if (!cell.object || !cell.object->type || input->role != Role::Input ||
      !cell.offset->isConstant())
    return {};
  if (const auto dimension = trace.dimensions.find(input); dimension != trace.dimensions.end())
    return {cell.object, dimension->second < 0};
  const std::string member =
      memberPath(cell.object->type, static_cast<uint64_t>(cell.offset->value));
  return {llvm::is_contained({".rows", ".cols", ".width", ".height"}, member) ? cell.object
                                                                              : nullptr,
          false};
}

} // namespace

Claim claimAbout(llvm::ArrayRef<Term> reach, llvm::ArrayRef<Term> size) {
  if (!isSubset(reach, size))
    return Claim::No;
  const bool isSameSet = reach.size() == size.size();
  // Whatever one unknown number is, sizes made from it alone relate as they do in the samples.
  if (anyHas(size, OnHavoc))
    return isSameSet &&
                   llvm::count_if(size, [](Term variable) { return variable->has(OnCarried); }) <= 1
               ? Claim::IfEverySampleAgrees
               : Claim::No;
  if (isSameSet)
    return Claim::Yes;
  return reach.empty() ? Claim::No : Claim::IfEverySampleAgrees;
}

bool areCrossed(Terms &terms, const Trace &trace, const Event &event, llvm::ArrayRef<Term> reach,
                llvm::ArrayRef<Term> size) {
  if (reach.size() != 1 || size.size() != 1 || reach == size)
    return false;
  const Sides sides = sidesOf(trace, reach[0]);
  const auto isSide = [&](Term input) { return sidesOf(trace, input).first == sides.first; };
  return sides.first && sides == sidesOf(trace, size[0]) &&
         llvm::none_of(checksBefore(trace, event), [&](Term test) {
           return llvm::count_if(terms.hostVariables(test), isSide) > 1;
         });
}

Verdict unsized(const Object *object, Place place) {
  if (!object)
    return Unknown{Reason::UnknownPointer, place, "'" + place.spelling() + "'"};
  const std::string name = object->name.empty() ? "the buffer" : "'" + object->name + "'";
  if (object->isCallers())
    return Needs{Reason::UnknownSize, name + " is long enough"};
  return Unknown{Reason::UnknownSize, place, name};
}

} // namespace cudalint
