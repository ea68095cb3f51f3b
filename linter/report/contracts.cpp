#include "report/contracts.h"

#include "report/counted.h"
#include "report/coverage_text.h"
#include "report/printable.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

/// As `4 * n <= 49152` implies `4 * n <= 232448`.
bool isImpliedBy(const Limit &loose, const Limit &tight) {
  const auto [looseValue, looseText] = llvm::StringRef(loose.condition).rsplit(" <= ");
  const auto [tightValue, tightText] = llvm::StringRef(tight.condition).rsplit(" <= ");
  uint64_t looseMost = 0;
  uint64_t tightMost = 0;
  return loose.site == tight.site && looseValue == tightValue &&
         llvm::to_integer(looseText, looseMost) && llvm::to_integer(tightText, tightMost) &&
         tightMost < looseMost;
}

/// What the source's own numbers break is a finding, and no demand on a caller.
bool namesAnInput(const Limit &limit) {
  return llvm::StringRef(limit.condition).find_first_not_of("0123456789 -<=>") !=
         llvm::StringRef::npos;
}

} // namespace

std::vector<Contract> contractsOf(const Coverage &coverage) {
  std::vector<Contract> contracts;
  for (const Limit &limit : llvm::make_filter_range(coverage.limits, namesAnInput)) {
    if (contracts.empty() || contracts.back().location != limit.location ||
        contracts.back().launcher != limit.launcher)
      contracts.push_back({limit.launcher, limit.location});
    contracts.back().limits.push_back(limit);
  }
  for (Contract &contract : contracts) {
    const std::vector<Limit> all = contract.limits;
    std::erase_if(contract.limits, [&](const Limit &limit) {
      return llvm::any_of(all, std::bind_front(isImpliedBy, std::cref(limit)));
    });
    std::ranges::sort(contract.limits, {},
                      [](const Limit &limit) { return std::tie(limit.site, limit.condition); });
  }
  return contracts;
}

void printContracts(llvm::ArrayRef<Contract> contracts, llvm::StringRef currentFolder,
                    llvm::raw_ostream &out) {
  for (const Contract &contract : contracts) {
    out << lineName(contract.location, currentFolder) << ": '" << printable(contract.launcher)
        << "' needs, and does not check:\n";
    for (const Limit &limit : contract.limits)
      out << "  " << lineName(limit.site, currentFolder) << ": " << printable(limit.condition)
          << '\n';
  }
}

std::string contractCounts(llvm::ArrayRef<Contract> contracts) {
  size_t limits = 0;
  for (const Contract &contract : contracts)
    limits += contract.limits.size();
  return contracts.empty() ? "Found no unchecked limits"
                           : "Found " + counted(limits, "unchecked limit") + " in " +
                                 counted(contracts.size(), "launcher");
}

} // namespace cudalint
