#include "report/tally.h"

#include <llvm/ADT/STLExtras.h>

namespace cudalint {

std::vector<std::pair<std::string, unsigned>> commonestFirst(const Tally &tally) {
  std::vector<std::pair<std::string, unsigned>> rows(tally.begin(), tally.end());
  llvm::sort(rows, [](const auto &a, const auto &b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
  return rows;
}

unsigned total(const Tally &tally) { return llvm::sum_of(llvm::make_second_range(tally)); }

Tally byReason(llvm::ArrayRef<Gap> gaps) {
  Tally tally;
  for (const Gap &gap : gaps)
    ++tally[gap.reason];
  return tally;
}

} // namespace cudalint
