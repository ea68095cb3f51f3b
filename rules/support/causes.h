#pragma once

#include "analysis/trace/trace.h"

#include <map>

namespace cudalint {

/// Names the faults that have one cure. A cause is one place, so that of the first such fault
/// stands for all.
class FaultCauses {
public:
  /// Those of one function in one array. The array alone would not do: kernels share a global, and
  /// all declarations of an `extern __shared__` name are one variable.
  Place of(const Function &function, const Step &step) {
    // The kernels that call a helper share what it does with an array of its own.
    const Place array = step.object->origin;
    const bool isHelpersOwn = step.stack->caller && step.stack->callee->extent.contains(array);
    return inFunction
        .try_emplace({isHelpersOwn ? step.stack->callee->place : function.place, array}, step.place)
        .first->second;
  }

  /// Those of one buffer. Its origin would not do: a helper makes many at one place.
  Place of(const Object &buffer, Place fault) {
    return ofBuffer.try_emplace(&buffer, fault).first->second;
  }

  /// Those of the members of the records that are allocated at `owner`. No cause without one.
  Place ofMembers(Place owner, Place fault) {
    return owner ? ofOwner.try_emplace(owner, fault).first->second : Place();
  }

  /// The races with one earlier access. A barrier after it orders all that follow, in whichever
  /// function they are.
  Place ofRace(const Function &function, const Step &earlier, const Step &later) {
    return afterAccess.try_emplace(&earlier, of(function, later)).first->second;
  }

private:
  std::map<std::pair<Place, Place>, Place> inFunction;
  std::map<const Object *, Place> ofBuffer;
  std::map<Place, Place> ofOwner;
  std::map<const Step *, Place> afterAccess;
};

} // namespace cudalint
