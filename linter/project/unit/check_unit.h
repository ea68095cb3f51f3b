#pragma once

#include "project/project.h"
#include "project/unit/parse_steps.h"
#include "report/report.h"

namespace cudalint {

enum class Dump : uint8_t { Nothing, Model, Trace };

/// What a worker sends back. Its findings have met neither the settings nor the suppressions.
struct UnitResult {
  FileOutcome outcome;
  std::string prelude;
  std::vector<std::string> includedFiles;
  std::vector<std::string> relatedFiles; ///< The neighbours that were read, and their headers.
  std::vector<Finding> findings;
  UnitCoverage coverage;
  std::string dump;
  bool wasParsedAhead = false;
};

/// Nothing unless the cache has it, and all that it came from is unchanged.
std::optional<UnitResult> cachedResult(const Project &project, FileId file, Dump dump);
/// In a worker: parses one file, unless that is done, and analyses it. Gives the encoded result.
llvm::Expected<std::string> checkUnit(const Project &project, FileId file, Dump dump,
                                      std::optional<ParsedFile> parsed);
Job checkingJob(const Project &project, FileId file, Dump dump);
llvm::Expected<UnitResult> readUnitResult(llvm::Expected<std::string> jobOutcome);

} // namespace cudalint
