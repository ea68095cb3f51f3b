#pragma once

#include "analysis/options.h"
#include "model/finding.h"
#include "project/workers/workers.h"
#include "rules/rule.h"

#include <map>
#include <string>
#include <vector>

namespace cudalint {

/// `On` leaves the severity of each finding to the rule.
enum class Level : uint8_t { Off, On, Warning, Error };

/// How one file is parsed and judged.
struct Settings {
  Options options;
  std::map<std::string, Level> levels; ///< Only for the rules that something names.
  std::vector<std::string> flags;      ///< As `ParseRequest` takes them.
  bool statesArchitecture = false;     ///< The build's architecture does not replace a stated one.
  std::string cudaPath;
  Limits limits;
  bool isExcluded = false;
  bool failsOnUnchecked = false;

  Level levelOf(const Rule &rule) const;
};

/// Reads `80`, `8.0`, `sm_80`, `sm_90a` or `compute_80`.
std::optional<unsigned> parseArchitecture(llvm::StringRef text);

/// Checks a value of `cuda-path`, and makes it absolute unless it is `none`.
llvm::Expected<std::string> resolveCudaPath(llvm::StringRef folder, llvm::StringRef path);

/// As in "unknown key 'rule'; did you mean 'rules'?".
std::string unknownName(llvm::StringRef kind, llvm::StringRef name,
                        llvm::ArrayRef<llvm::StringRef> known);
llvm::Expected<const Rule *> ruleNamed(llvm::StringRef id);

} // namespace cudalint
