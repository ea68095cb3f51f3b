#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace cudalint {

struct FunctionExtent {
  std::string name;
  unsigned firstLine = 0;
  unsigned lastLine = 0;
};

/// The functions that a text seems to define, from its tokens alone. A lambda is part of its
/// function.
std::vector<FunctionExtent> functionsIn(llvm::StringRef text);

} // namespace cudalint
