#pragma once

#include "analysis/program.h"
#include "analysis/terms/range.h"

namespace cudalint {

/// What device functions keep on a thread's stack, read from the model alone.
class Frames {
public:
  struct Arrays {
    Int bytes = 0;
    const Variable *largest = nullptr;
  };

  using Variables = llvm::DenseSet<const Variable *>;

  /// With `only`, no other arrays count.
  explicit Frames(Program &program, const Variables *only = nullptr)
      : program(program), only(only) {}

  /// Whether a local variable counts among a thread's arrays.
  static bool isArray(const Variable &variable);
  /// The arrays of `function` and of the chain of calls below it that has the most.
  Arrays deepestArrays(const Function *function);
  /// The bytes of one activation: its arrays, a return address and its saved parameters.
  static Int estimate(const Function *function);

private:
  Program &program;
  const Variables *only;
  llvm::DenseMap<const Function *, Arrays> known;
};

} // namespace cudalint
