#pragma once

#include <llvm/Support/JSON.h>

namespace cudalint {

/// Parses JSON from outside, which may nest deeply enough to overflow the stack of LLVM's parser.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef text);

} // namespace cudalint
