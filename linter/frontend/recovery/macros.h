// What a parse without the project's build says about the macros that it lacks.
#pragma once

#include "frontend/recovery/error_log.h"

#include <clang/Lex/Preprocessor.h>

namespace cudalint {

/// Notes what each undefined macro made the preprocessor skip in the user's files.
class HiddenCode : public clang::PPCallbacks {
public:
  explicit HiddenCode(const clang::Preprocessor &preprocessor)
      : preprocessor(preprocessor), sources(preprocessor.getSourceManager()) {}

  void If(clang::SourceLocation directive, clang::SourceRange condition,
          ConditionValueKind value) override;
  void Ifdef(clang::SourceLocation directive, const clang::Token &name,
             const clang::MacroDefinition &definition) override;
  void Defined(const clang::Token &name, const clang::MacroDefinition &definition,
               clang::SourceRange range) override;
  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation endif) override;

  /// The macros that hid kernels, launches, or names that `errors` miss; the worst first.
  std::vector<std::string> hidingMacros(llvm::ArrayRef<ErrorLog::Error> errors) const;

private:
  struct Test {
    std::string macro; ///< With the number that it is tested for, as in `PRECISION=2`.
    clang::SourceLocation location;
    bool isOfValue = false; ///< As in `#if GPU`.
  };
  struct Skip {
    std::string macro;
    llvm::StringRef text;
    bool isInHeader = false;
    bool isOfValue = false;
  };

  const clang::Preprocessor &preprocessor;
  const clang::SourceManager &sources;
  std::vector<Test> failedTests; ///< Since the last skipped range.
  std::vector<Skip> skips;
};

} // namespace cudalint
