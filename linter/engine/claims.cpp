#include "engine/claims.h"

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

Verdict unsized(const Object *object, Place place) {
  if (!object)
    return Unknown{Reason::UnknownPointer, place, "'" + place.spelling() + "'"};
  const std::string name = object->name.empty() ? "the buffer" : "'" + object->name + "'";
  if (object->isOutside && object->fill == Object::Fill::Input)
    return Needs{Reason::UnknownSize, name + " is long enough"};
  return Unknown{Reason::UnknownSize, place, name};
}

} // namespace cudalint
