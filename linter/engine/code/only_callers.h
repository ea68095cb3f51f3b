#pragma once

#include "analysis/program.h"

namespace cudalint {

/// Whether the function is of a kind, such as a constructor, or only functions of that kind call
/// it.
inline bool isOnlyRunBy(Program &program, const Function &function, bool Function::*isOfKind) {
  const auto callsIt = [&](const Function &caller) {
    return llvm::is_contained(program.referencesOf(&caller), &function);
  };
  const auto callers = llvm::make_filter_range(program.module().functions, callsIt);
  return function.*isOfKind || (!callers.empty() && llvm::all_of(callers, std::mem_fn(isOfKind)));
}

} // namespace cudalint
