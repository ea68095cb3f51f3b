#pragma once

#include "project/run/lint.h"

namespace cudalint::lsp {

/// What the linter has to say about one open file.
struct Verdict {
  /// Each stands in that file. Every path is canonical, and columns count UTF-16 units.
  std::vector<Finding> findings;
  std::vector<Finding> hints;  ///< Likewise, one for each of its kernels that is not fully checked.
  std::vector<Note> warnings;  ///< One about another file, or about none, is on the first line.
  std::vector<Limit> limits;   ///< Those of its launchers.
  std::vector<Edit> safeEdits; ///< What `--fix` would do to the file.
  std::string failure;         ///< Why it could not be checked.
  /// The paths at which a change may change the verdict. One that ends in `/` is a folder's list.
  std::vector<std::string> dependencies;
  bool wasParsedAhead = false; ///< The preamble worker's parse was of use.
};

/// By path.
using Texts = std::map<std::string, std::string>;

/// A run only waits for workers of its own, which have the limits that the settings give.
inline constexpr Limits limitsOfRun{.seconds = 3600, .megabytes = 8192};

/// A whole run of the linter on `path`, which sees `openTexts` in place of their files. Gives the
/// bytes of the verdict.
std::string check(const std::string &path, const LintRequest &request, const Texts &openTexts);
Verdict readVerdict(llvm::Expected<std::string> jobOutcome);

} // namespace cudalint::lsp
