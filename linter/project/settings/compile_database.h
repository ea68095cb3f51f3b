#pragma once

#include "project/settings/compiler_flags.h"

#include <map>

namespace cudalint {

inline constexpr llvm::StringLiteral compileDatabaseName = "compile_commands.json";

/// A `compile_commands.json`. A file that is compiled more than once gets its first command.
/// Clang's `JSONCompilationDatabase` will not do: it accepts a file that was cut short, refuses one
/// with a key of another tool's, and drops the backslash from nvcc's -DPAIR="1\,2".
class CompileDatabase {
public:
  static llvm::Expected<CompileDatabase> parse(llvm::StringRef json, llvm::StringRef folder);

  bool lists(const std::string &file) const { return commands.contains(file); }
  /// The listed file whose flags are likeliest to suit a header: the nearest, CUDA first.
  std::optional<std::string> nearestTo(llvm::StringRef header) const;
  /// `file` must be listed.
  llvm::Expected<CompilerFlags> flagsFor(const std::string &file) const;

private:
  struct Command {
    std::string folder;
    std::string line;
    std::vector<std::string> arguments; ///< In place of `line`.
  };

  std::map<std::string, Command> commands;
};

/// The databases in `folder` and in its usual build folders.
std::vector<std::string> compileDatabasesAt(llvm::StringRef folder);

} // namespace cudalint
