#pragma once

#include "project/run/baseline_file.h"
#include "project/run/lint.h"
#include "report/log/log_clues.h"

namespace cudalint {

/// A CUDA error, and the rules that find its causes, the likeliest first.
struct Causes {
  std::string of;
  std::vector<llvm::StringRef> rules;
  llvm::StringRef caveat; ///< Why the source is the wrong place to look, if it is.
  std::optional<LogClues> clues;
  bool arrivesLate = false; ///< The call that reports it seldom causes it.
};

/// What to leave out of a report. An empty member leaves out nothing.
struct FilterRequest {
  std::string baseline; ///< A file, as the user named it.
  std::string revision; ///< Of git.
  std::optional<Causes> onlyCauses;
};

class Filters {
public:
  /// Reads the baseline and lints the earlier revision, so that a mistake in either shows early.
  /// It tells `request` which files have changed.
  static llvm::Expected<Filters> prepare(const FilterRequest &wanted, LintRequest &request);

  void leaveOutKnown(Report &report, Sources &sources) const;
  /// Puts them in the order of their likelihood, so it comes last.
  void keepOnlyCauses(Report &report, Sources &sources) const;

private:
  llvm::Error lintRevision(const std::string &revision, LintRequest &request);

  BaselineFile baseline;
  std::vector<Identity> beforeChange;
  std::optional<Causes> onlyCauses;
};

} // namespace cudalint
