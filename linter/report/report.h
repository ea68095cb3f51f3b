#pragma once

#include "model/coverage.h"
#include "model/finding.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace cudalint {

/// What became of one file that was given to the parser.
struct FileOutcome {
  std::string path;
  std::vector<std::string> missingHeaders;
  unsigned errorCount = 0;
  std::vector<std::string> errors; ///< The first few of Clang's.
  unsigned lostLaunches = 0;
  std::vector<std::string> assumedMacros; ///< Defined because they hid the file's CUDA.
  bool wasCached = false;
};

/// A file or folder that could not be checked.
struct FileFailure {
  std::string path;
  std::string cause;

  auto operator<=>(const FileFailure &) const = default;
};

/// What `--fail-on-unchecked` holds against a run. Empty where that is off.
struct Gate {
  std::vector<KernelCoverage> kernels;   ///< Not fully checked, and excused by no filter.
  std::map<std::string, size_t> excused; ///< Counts of the others, by the option's reason.
  bool lacksFiles = false;               ///< No file was checked.

  bool fails() const { return lacksFiles || !kernels.empty(); }
  bool failsOn(const KernelCoverage &kernel) const {
    const auto keyOf = [](const KernelCoverage &each) {
      return std::tie(each.location, each.name);
    };
    return std::ranges::binary_search(kernels, keyOf(kernel), {}, keyOf);
  }
};

/// Everything that one run has to say. Paths are absolute, and every list is sorted.
struct Report {
  std::vector<Finding> findings;
  unsigned suppressed = 0;
  std::map<std::string, size_t> leftOut; ///< Counts of findings, by the option's reason.
  std::set<std::string> requested;       ///< The CUDA files among the user's paths.
  std::set<std::string> includers;       ///< Checked because they include a file that was named.
  std::set<std::string> dependencyFiles; ///< Those that a finding or a note points into.
  std::vector<FileOutcome> parsed;
  unsigned checkedThroughIncluder = 0;
  std::vector<FileFailure> failures;
  /// What the user wrote or set up to no effect. A place may lack its line, or its path too.
  std::vector<Note> warnings;
  std::map<std::string, std::vector<std::string>> skipped; ///< Files, by reason.
  std::map<std::string, std::vector<std::string>> skippedFolders;
  Coverage coverage;
  Gate gate;
  std::string dump;

  void sortFindings() {
    llvm::sort(findings, [](const Finding &a, const Finding &b) {
      return std::tie(a.location, a.rule, a.message) < std::tie(b.location, b.rule, b.message);
    });
  }
  size_t count(Severity severity) const {
    return llvm::count_if(findings, [&](const Finding &each) { return each.severity == severity; });
  }
  /// A file that was parsed may still have failed.
  size_t filesChecked() const {
    return llvm::count_if(parsed, [&](const FileOutcome &file) {
      return llvm::none_of(failures,
                           [&](const FileFailure &each) { return each.path == file.path; });
    });
  }
};

} // namespace cudalint
