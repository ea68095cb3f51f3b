#include "engine/claims.h"

#include "analysis/trace/events.h"
#include "model/words.h"

namespace cudalint {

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
  const auto ownerOfSide = [&](Term input) -> const Object * {
    const Object *owner = trace.sources.cells.lookup(input).object;
    const bool isSide =
        owner && owner->type && input->role == Role::Input &&
        (llvm::StringRef(owner->type->name).ends_with("TensorImpl")
             ? !llvm::is_contained(trace.elementCounts, input) && !input->name.ends_with("]")
             : llvm::is_contained({"rows", "cols", "width", "height"}, lastNameOf(input->name)));
    return isSide ? owner : nullptr;
  };
  return reach.size() == 1 && size.size() == 1 && reach != size && ownerOfSide(reach[0]) &&
         ownerOfSide(reach[0]) == ownerOfSide(size[0]) &&
         llvm::none_of(checksBefore(trace, event), [&](Term test) {
           return isSubset({reach[0], size[0]}, terms.hostVariables(test));
         });
}

Verdict unsized(const Object *object, Place place) {
  if (!object)
    return Unknown{Reason::UnknownPointer, place, "'" + place.spelling() + "'"};
  const std::string name = object->name.empty() ? "the buffer" : "'" + object->name + "'";
  if (object->isOutside && object->fill == Object::Fill::Input)
    return Needs{Reason::UnknownSize, name + " is long enough"};
  return Unknown{Reason::UnknownSize, place, name};
}

} // namespace cudalint
