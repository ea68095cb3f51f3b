#include "frontend/parse.h"

#include "frontend/attempt.h"
#include "frontend/compiler/file_system.h"
#include "frontend/compiler/toolkit.h"
#include "frontend/disk/path_log.h"
#include "frontend/lower/architecture_clashes.h"
#include "frontend/lower/host_pass.h"

#include <llvm/Support/VirtualFileSystem.h>

namespace cudalint {
namespace {

constexpr unsigned mostAttempts = 10;

llvm::Error checkReadable(const ParseRequest &request) {
  if (request.unsavedFiles.contains(request.path))
    return llvm::Error::success();
  const llvm::ErrorOr<llvm::vfs::Status> status = loggedDisk()->status(request.path);
  if (const std::error_code error = status.getError())
    return llvm::createStringError("cannot read " + request.path + ": " + error.message());
  if (!status->isRegularFile())
    return llvm::createStringError("cannot read " + request.path + ": not a regular file");
  return llvm::Error::success();
}

/// Such a macro would come too late for a precompiled CUB or Thrust.
bool configuresParallelLibraries(llvm::StringRef flag) {
  flag.consume_front("-D");
  return flag.starts_with("CUB_") || flag.starts_with("THRUST_");
}

llvm::Expected<Plan> firstPlan(const ParseRequest &request) {
  Plan plan;
  plan.dialect.architecture = request.architecture;
  plan.dialect.standard = standardOf(request.flags);
  plan.integerTypes.insert_range(request.integerTypes);
  plan.mayRaiseStandard =
      !request.path.ends_with(".c") &&
      llvm::none_of(request.flags, [](llvm::StringRef flag) { return flag.starts_with("-std="); });
  if (auto error = findClangResources().moveInto(plan.dialect.clangResources))
    return error;
  plan.dialect.bundledHeaders = findBundledHeaders();
  if (auto error = findToolkitHeaders(request.cudaPath).moveInto(plan.dialect.toolkitHeaders))
    return error;
  if (llvm::any_of(request.flags, configuresParallelLibraries))
    plan.highestTier = Tier::Numeric;
  if (!plan.dialect.toolkitHeaders.empty())
    for (const std::string &header : request.likelyHeaders)
      plan.tier = std::clamp(tierFor(header), plan.tier, plan.highestTier);
  return plan;
}

/// The plan's prelude, or the next best that parses: a lower tier, then our own declarations.
llvm::Expected<std::shared_ptr<const PreludeEntry>> usablePrelude(Plan &plan,
                                                                  const std::string &cache) {
  while (true) {
    auto prelude = loadPrelude(plan.dialect, plan.tier, cache);
    if (!prelude || !(*prelude)->bytes().empty())
      return prelude;
    if (plan.tier != Tier::Runtime) {
      plan.tier = plan.highestTier =
          std::min(Tier::Numeric, static_cast<Tier>(static_cast<int>(plan.tier) - 1));
    } else if (!plan.dialect.toolkitHeaders.empty()) {
      plan.dialect.toolkitHeaders.clear();
      plan.tier = plan.highestTier = Tier::Standard;
    } else {
      return llvm::createStringError("the C++ standard headers are missing or do not parse: " +
                                     (*prelude)->firstError());
    }
  }
}

llvm::Expected<ParseResult> followPlan(const ParseRequest &request, Plan &plan) {
  for (unsigned attempt = 1;; ++attempt) {
    plan.isFinal = attempt == mostAttempts;
    auto prelude = usablePrelude(plan, request.cacheDirectory);
    if (!prelude)
      return prelude.takeError();
    auto result = attemptParse(request, plan, (*prelude)->bytes());
    if (!result)
      return result.takeError();
    if (std::optional<ParseResult> &parsed = *result) {
      parsed->standard = plan.dialect.standard;
      parsed->prelude = (*prelude)->path;
      return std::move(*parsed);
    }
  }
}

} // namespace

bool isWorthForeseeing(llvm::StringRef spelled, bool isConditional) {
  // CUB and Thrust take too long to precompile for a file that may not need them.
  return tierFor(spelled) == Tier::Numeric ||
         (tierFor(spelled) == Tier::Parallel && !isConditional);
}

void preloadPrelude(const std::string &path) {
  holdPrelude(path);
  createFileSystem();
  embeddedHeadersHash();
}

llvm::Expected<ParseResult> parseFile(const ParseRequest &request) {
  if (auto error = checkReadable(request))
    return error;
  auto plan = firstPlan(request);
  if (!plan)
    return plan.takeError();
  llvm::Expected<ParseResult> result = followPlan(request, *plan);
  if (!result)
    return result;
  const std::vector<Place> tests = plan->deviceTests;
  const std::vector<Place> aroundParameters = testsAroundParameters(result->module, tests);
  const bool differsOnHost = dependsOnHostPass(result->module, tests);
  if (!differsOnHost && aroundParameters.empty())
    return result;
  plan->isHostPass = true;
  llvm::Expected<ParseResult> host = followPlan(request, *plan);
  if (!host)
    return host.takeError();
  result->module.architectureClashes =
      findArchitectureClashes(result->module, host->module, aroundParameters);
  if (differsOnHost)
    addHostPass(result->module, host->module, tests);
  return result;
}

} // namespace cudalint
