#pragma once

#include "model/module.h"

#include <llvm/ADT/DenseSet.h>

namespace cudalint {

/// Which parts of a device function all the threads of a block go through together. The replay of a
/// block tells that for one launch; a barrier must be right for every launch, so this reads only
/// the function, and doubts whatever it cannot see.
class Uniformity {
public:
  explicit Uniformity(const Function &function);

  bool holdsAt(Place place) const;

private:
  void visit(const Node &node, bool isDivergent, Place loop);
  bool varies(const Node &expression) const;

  const Function &function;
  llvm::DenseSet<const Variable *> varying;
  std::vector<Place> divergent;
};

} // namespace cudalint
