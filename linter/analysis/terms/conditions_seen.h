#pragma once

#include "analysis/terms/term.h"

#include <llvm/ADT/STLExtras.h>

namespace cudalint {

/// The conditions under which one question has been asked. The first may never hold, so another is
/// worth a try too, unless it only adds to one of them.
class ConditionsSeen {
public:
  /// False if asking again under `when` is not worth it.
  bool add(Term when) {
    constexpr size_t mostCompared = 8;
    const auto covers = [&](const Term &earlier) {
      return earlier->isTrue() || llvm::all_of(conjuncts(earlier), [&](Term part) {
               return llvm::is_contained(conjuncts(when), part);
             });
    };
    if (llvm::any_of(llvm::ArrayRef(seen).take_back(mostCompared), covers))
      return false;
    seen.push_back(when);
    return true;
  }

private:
  llvm::SmallVector<Term, 2> seen;
};

} // namespace cudalint
