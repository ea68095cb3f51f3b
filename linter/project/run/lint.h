#pragma once

#include "project/unit/check_unit.h"
#include "report/sources.h"

namespace cudalint {

struct LintRequest {
  std::vector<std::string> paths; ///< Files and folders, as the user gave them.
  std::string currentFolder;
  Preferences preferences;
  Cache cache;
  unsigned jobs = 1;
  Dump dump = Dump::Nothing;
  bool reportsUnusedSuppressions = false;
  bool failsOnLostKernels = true;
  bool checksIncluders = true; ///< Whether a named header stands for the files that include it too.
  std::set<std::string> changedFiles; ///< So does one of these, in a folder that is named.
  std::function<void(size_t done, size_t total, llvm::StringRef latestPath)> onProgress;
  std::function<void(const UnitResult &)> onResult;
};

/// One whole run. Broken settings are an error; a file that cannot be checked is in the report.
llvm::Expected<Report> lint(const LintRequest &request, Sources &sources);

} // namespace cudalint
