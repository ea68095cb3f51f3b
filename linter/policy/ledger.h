// Every verdict of every rule passes through here, so that findings and coverage cannot disagree.
#pragma once

#include "engine/obligations.h"
#include "model/coverage.h"
#include "model/finding.h"

#include <set>

namespace cudalint {

class Ledger {
public:
  explicit Ledger(const Options &options) : isStrict(options.strict) {}

  /// The level at which the verdict is to be reported, if it is.
  std::optional<Severity> enter(const Site &site, const Verdict &verdict);

  llvm::ArrayRef<Gap> gapsOf(const Launch &launch) const;
  std::vector<Gap> hostGaps() const;
  /// At how many places each silence kept a failure quiet.
  std::map<std::string, unsigned> silences() const;

  /// What the entry points need of their inputs, whether or not that was reported.
  const std::vector<Limit> &limits() const { return needed; }

private:
  void noteLimit(const Site &site, const std::string &condition);
  void leaveOpen(const Site &site, Reason reason, llvm::StringRef subject,
                 llvm::function_ref<Gap()> word);

  bool isStrict;
  std::set<std::tuple<const void *, Reason, std::string>> seen;
  std::map<const Launch *, std::vector<Gap>> byLaunch;
  std::vector<Gap> ofHost;
  std::vector<Limit> needed;
  std::set<std::pair<Place, std::string>> seenLimits;
  std::set<std::pair<Circumstance, Place>> silenced;
};

/// Why a verdict leaves its question open; `None` if it does not.
Reason openReason(const Verdict &verdict);

} // namespace cudalint
