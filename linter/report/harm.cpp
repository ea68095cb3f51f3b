#include "report/harm.h"

#include <llvm/ADT/StringSwitch.h>

namespace cudalint {

Harm harmOf(const Finding &finding) {
  // An error happens with the values in the source.
  const Harm atScale = finding.severity == Severity::Error ? Harm::Fault : Harm::Hazard;
  return llvm::StringSwitch<Harm>(finding.rule)
      .Case("device-assert", atScale == Harm::Fault ? Harm::Fault : Harm::Habit)
      .Cases({"check-in-assert", "cudart-builtin-attribute", "execution-space-redeclaration",
              "null-after-free", "pointer-naming", "unchecked-call", "unchecked-launch",
              "unused-suppression"},
             Harm::Habit)
      .Cases({"device-memory-leak", "device-recursion", "index-overflow", "invalid-launch-config",
              "large-local-array", "missing-device-guard", "tensor-layout", "unvalidated-index"},
             atScale)
      .Default(Harm::Fault);
}

} // namespace cudalint
