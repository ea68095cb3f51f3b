#include "policy/ledger.h"

#include "policy/reasons.h"
#include "policy/silences.h"

namespace cudalint {

Reason openReason(const Verdict &verdict) {
  if (const auto *unknown = std::get_if<Unknown>(&verdict))
    return unknown->reason;
  if (const auto *needs = std::get_if<Needs>(&verdict))
    return needs->reason;
  const auto *fails = std::get_if<Fails>(&verdict);
  const std::optional<Circumstance> gravest = fails ? fails->gravest() : std::nullopt;
  // A habit that may or may not be there leaves no fault unchecked.
  return gravest && !fails->has(Circumstance::Practice) ? rulingOn(*gravest).reason : Reason::None;
}

std::optional<Severity> Ledger::enter(const Site &site, const Verdict &verdict) {
  const auto *fails = std::get_if<Fails>(&verdict);
  if (fails && !fails->needs.empty() && fails->gravest() <= Circumstance::CallersChoose)
    noteLimit(site, fails->needs);
  // A launcher's limit is told in its own words.
  if (fails && !fails->needs.empty() && openReason(verdict) == Reason::UncheckedLimit)
    leaveOpen(site, Reason::UncheckedLimit, fails->needs,
              [&] { return gapOf(Needs{Reason::UncheckedLimit, fails->needs}, site.place); });
  else if (const auto *needs = std::get_if<Needs>(&verdict))
    leaveOpen(site, needs->reason, needs->condition, [&] { return gapOf(*needs, site.place); });
  else if (const auto *unknown = std::get_if<Unknown>(&verdict))
    leaveOpen(site, unknown->reason, unknown->subject, [&] {
      return gapOf(
          {unknown->reason, unknown->place ? unknown->place : site.place, unknown->subject});
    });
  else if (const Reason reason = openReason(verdict); reason != Reason::None)
    leaveOpen(site, reason, "", [&] { return gapOf({reason, site.place}); });

  if (!fails)
    return std::nullopt;
  const std::optional<Circumstance> gravest = fails->gravest();
  if (!gravest)
    return Severity::Error;
  const Treatment treatment = rulingOn(*gravest).treatment;
  if (treatment == Treatment::Warning || (treatment == Treatment::Strict && isStrict))
    return Severity::Warning;
  silenced.emplace(*gravest, site.place);
  return std::nullopt;
}

void Ledger::noteLimit(const Site &site, const std::string &condition) {
  const Function *launcher = site.trace ? site.trace->entry : nullptr;
  if (launcher && launcher->place && !launcher->isMain() && !launcher->isKernel && site.place &&
      seenLimits.emplace(launcher->place, condition).second)
    needed.push_back({launcher->name, launcher->place.locate(), condition, site.place.locate()});
}

void Ledger::leaveOpen(const Site &site, Reason reason, llvm::StringRef subject,
                       llvm::function_ref<Gap()> word) {
  const void *owner = site.launch ? static_cast<const void *>(site.launch) : site.trace;
  // Finding a place's line takes time, so a repeat is not even worded.
  if (seen.emplace(owner, reason, subject).second)
    (site.launch ? byLaunch[site.launch] : ofHost).push_back(word());
}

llvm::ArrayRef<Gap> Ledger::gapsOf(const Launch &launch) const {
  const auto found = byLaunch.find(&launch);
  return found == byLaunch.end() ? llvm::ArrayRef<Gap>() : llvm::ArrayRef(found->second);
}

std::vector<Gap> Ledger::hostGaps() const { return ofHost; }

std::map<std::string, unsigned> Ledger::silences() const {
  std::map<std::string, unsigned> counts;
  for (const auto &[circumstance, place] : silenced)
    ++counts[rulingOn(circumstance).name.str()];
  return counts;
}

} // namespace cudalint
