#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>

namespace cudalint {

/// What git prints when it is run in `root`, with each of `settings` after a `-c`.
llvm::Expected<std::string> git(llvm::StringRef root, llvm::ArrayRef<llvm::StringRef> arguments,
                                llvm::ArrayRef<std::string> settings = {});

} // namespace cudalint
