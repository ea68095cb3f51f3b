// Which object a variable stands for.
#pragma once

#include "analysis/eval/part.h"
#include <llvm/ADT/StringMap.h>

namespace cudalint {

class Storage : EvaluatorPart {
public:
  using EvaluatorPart::EvaluatorPart;

  Object *objectOf(const Variable *variable);
  Object *declare(const Variable *variable);
  /// Lets messages call a value by the name of what it is stored in.
  void name(Term value, const Node &holder, const Type *type);

private:
  /// The variable or field whose method names this member, if that is its only pointer and its
  /// class is in another file. Otherwise empty.
  std::string soleOwnerOf(const Node &member);
  std::string memberBehind(const Node &parameter);
  /// Where a pointer leads, if that is one fixed place.
  std::optional<Target> soleTargetOf(const Variable *pointer);
  Object *createFor(const Variable *variable, Space space);
  Object *global(const Variable *variable);
  Object *shared(const Variable *variable);

  llvm::DenseMap<const Variable *, Object *> globals;
  llvm::StringMap<Object *> globalsByName;
  /// A shared variable is one object a run. A device variable has a stand-in on the host.
  llvm::DenseMap<std::pair<const KernelRun *, const Variable *>, Object *> instances;
};

} // namespace cudalint
