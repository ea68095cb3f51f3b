// The shell commands that build and run a repro, from the project's root.
#pragma once

#include "model/recipe.h"

#include <llvm/Support/Error.h>

namespace cudalint {

/// Among the flags of a source that has bindings to Python, as in PyTorch's own builds.
inline constexpr llvm::StringLiteral extensionFlag = "-DTORCH_EXTENSION_NAME=repro";

struct ReproCommands {
  std::string build;
  std::string run;
  /// The `#define`s that nvcc's command line would garble.
  std::vector<std::string> definitions;
};

/// `path` is the repro's own, and absolute. Fails for a path that nvcc would not take as text.
llvm::Expected<ReproCommands> commandsFor(const Recipe &recipe, llvm::StringRef path);

/// What stands before the program in the command that runs it. `tool` is a `Symptom`'s.
std::string runPrefix(bool usesTorch, llvm::StringRef tool);

/// Relative to `root` if it lies there, and never like an option.
std::string pathFromRoot(llvm::StringRef path, llvm::StringRef root);

/// As one word of a shell's command. `sys::printArg` uses double quotes, within which a shell still
/// runs what is in backquotes.
std::string shellWord(llvm::StringRef word);

} // namespace cudalint
