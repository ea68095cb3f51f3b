// One run of Clang over a file. It ends in a result, or in a better plan for the next run.
#pragma once

#include "frontend/parse.h"
#include "frontend/prelude/prelude.h"
#include "frontend/recovery/execution_spaces.h"
#include "frontend/recovery/launch_repairs.h"
#include "frontend/recovery/template_keywords.h"

#include <optional>
#include <set>

namespace cudalint {

struct Plan {
  Dialect dialect;
  Tier tier = Tier::Standard;
  Tier highestTier = Tier::Parallel;
  bool declaresRemovedApi = true;
  std::set<std::string> blankMacros; ///< As `-D` flags.
  SpaceMerges spaceMerges;
  TemplateKeywords templateKeywords;
  LaunchRepairs launchRepairs;
  bool isFinal = false; ///< Take what this run gives.
};

/// Nothing if `plan` was improved instead.
llvm::Expected<std::optional<ParseResult>> attemptParse(const ParseRequest &request, Plan &plan,
                                                        llvm::StringRef precompiledHeader);

} // namespace cudalint
