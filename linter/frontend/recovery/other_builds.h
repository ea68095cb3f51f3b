// Works out which macros, or which GPU, would make the preprocessor read what it has skipped.
#pragma once

#include "frontend/parse.h"

#include <clang/Lex/PPCallbacks.h>
#include <llvm/ADT/SmallPtrSet.h>

namespace clang {
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace cudalint {

class OtherBuilds : public clang::PPCallbacks {
public:
  OtherBuilds(clang::Preprocessor &preprocessor, unsigned architecture)
      : preprocessor(preprocessor), architecture(architecture) {}

  void If(clang::SourceLocation directive, clang::SourceRange /*condition*/,
          ConditionValueKind /*value*/) override {
    open.push_back(directive);
  }
  void Ifdef(clang::SourceLocation directive, const clang::Token & /*name*/,
             const clang::MacroDefinition & /*definition*/) override {
    open.push_back(directive);
  }
  void Ifndef(clang::SourceLocation directive, const clang::Token & /*name*/,
              const clang::MacroDefinition & /*definition*/) override {
    open.push_back(directive);
  }
  /// A build without CUDA may define `__global__` away, and so hide kernels without skipping them.
  void MacroDefined(const clang::Token &name, const clang::MacroDirective *definition) override;
  void MacroExpands(const clang::Token &name, const clang::MacroDefinition &definition,
                    clang::SourceRange range, const clang::MacroArgs *arguments) override;
  void Elif(clang::SourceLocation directive, clang::SourceRange condition, ConditionValueKind value,
            clang::SourceLocation opening) override;
  void Else(clang::SourceLocation directive, clang::SourceLocation opening) override;
  void Endif(clang::SourceLocation directive, clang::SourceLocation opening) override;
  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation endif) override;

  /// Those that would show more kernels or launches, or more of a kernel.
  std::vector<Build> builds;
  /// The conditionals in the user's code that the host's compiler may decide the other way, and the
  /// uses of the numbers that those define.
  std::vector<clang::SourceLocation> deviceTests;

private:
  llvm::StringRef textAt(clang::SourceLocation location) const;
  bool testsArchitecture(clang::SourceLocation directive) const;

  clang::Preprocessor &preprocessor;
  unsigned architecture;
  llvm::SmallPtrSet<const clang::MacroInfo *, 8> deviceNumbers;
  std::vector<clang::SourceLocation> open; ///< Each `#if` that has not ended.
  /// The `#elif`s and `#else`s of the conditional that is being skipped.
  std::vector<clang::SourceLocation> branches;
  clang::SourceLocation opening; ///< Its `#if`.
};

} // namespace cudalint
