// One run of Clang over a file. It ends in a result, or in a better plan for the next run.
#pragma once

#include "frontend/parse.h"
#include "frontend/prelude/prelude.h"
#include "frontend/recovery/execution_spaces.h"
#include "frontend/recovery/launch_repairs.h"
#include "frontend/recovery/template_keywords.h"

#include <llvm/ADT/StringSet.h>

#include <optional>

namespace cudalint {

struct Plan {
  Dialect dialect;
  Tier tier = Tier::Standard;
  Tier highestTier = Tier::Parallel;
  bool declaresRemovedApi = true;
  bool isLenient = false; ///< From the start, and not only from the first missing header on.
  llvm::StringSet<> integerTypes; ///< Unknown types that turned out to count or index.
  SpaceMerges spaceMerges;
  TemplateKeywords templateKeywords;
  LaunchRepairs launchRepairs;
  bool mayRaiseStandard = false;
  bool isHostPass = false;        ///< The user's code sees no `__CUDA_ARCH__`.
  std::vector<Place> deviceTests; ///< Where the last result's code asks for that macro.
  bool isFinal = false;           ///< Take what this run gives.
};

/// Nothing if `plan` was improved instead.
llvm::Expected<std::optional<ParseResult>> attemptParse(const ParseRequest &request, Plan &plan,
                                                        llvm::StringRef precompiledHeader);

} // namespace cudalint
