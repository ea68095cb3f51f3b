#pragma once

#include "project/project.h"
#include "report/report.h"

namespace cudalint {

enum class Dump : uint8_t { Nothing, Model, Trace };

/// What a worker sends back. Its findings have met neither the settings nor the suppressions.
struct UnitResult {
  FileOutcome outcome;
  std::vector<std::string> includedFiles;
  std::vector<std::string> relatedFiles; ///< The neighbours that were read, and their headers.
  std::vector<Finding> findings;
  UnitCoverage coverage;
  std::string dump;
  bool wasParsedAhead = false;
};

/// The work of parsing and analysing one file, or of finding that the cache has the result.
Job checkingJob(const Project &project, FileId file, Dump dump);
llvm::Expected<UnitResult> readUnitResult(llvm::Expected<std::string> jobOutcome);

} // namespace cudalint
