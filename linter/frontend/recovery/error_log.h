#pragma once

#include <clang/Basic/Diagnostic.h>

#include <string>
#include <vector>

namespace cudalint {

/// Collects Clang's errors, and picks out those that another parse can avoid.
class ErrorLog : public clang::DiagnosticConsumer {
public:
  struct Error {
    unsigned id = 0;
    clang::SourceLocation location;
    std::string message;     ///< As Clang prints it.
    std::string unknownName; ///< Of a variable, function, type or member.
  };
  /// A function's name in two declarations that differ only in `__host__` and `__device__`.
  struct SpaceMismatch {
    clang::SourceLocation location;
    clang::SourceLocation previous;
  };

  /// A name that is left undeclared on purpose, which is no error of the user's.
  static constexpr const char *undeclaredPlaceholder = "__cudalint_undeclared";

  /// Clang takes a host and a device declaration for overloads, and is silent unless asked.
  static void askForSpaceMismatches(clang::DiagnosticsEngine &engine);

  static bool mayLackName(const Error &error);

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &diagnostic) override;

  /// For a name that a placeholder kept Clang from reporting.
  void addUnknownName(llvm::StringRef name, clang::SourceLocation location,
                      const clang::SourceManager &sources);

  std::vector<Error> errors; ///< Those that can lose code.
  std::vector<SpaceMismatch> spaceMismatches;
  /// The declarations that a name was redefined against, or that make one of the user's ambiguous.
  std::vector<clang::SourceLocation> rivals;
  /// Member functions that Clang saw named and not called.
  std::vector<clang::SourceLocation> uncalledNames;

private:
  void addNote(const clang::Diagnostic &note);

  Error latest; ///< What the notes that come next are about.
  /// Its notes so far, which are rivals only if one declaration of the clash is the user's.
  std::vector<clang::SourceLocation> candidates;
  bool involvesUser = false;
};

} // namespace cudalint
