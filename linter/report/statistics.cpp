#include "report/statistics.h"

#include "report/printable.h"
#include "report/tally.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Format.h>

namespace cudalint {
namespace {

void printRows(const Tally &tally, llvm::StringRef label, llvm::raw_ostream &out) {
  for (const auto &[name, count] : commonestFirst(tally))
    out << llvm::format_decimal(count, 8) << "  " << label << printable(name) << '\n';
}

void printAccesses(llvm::StringRef kind, const AccessCounts &counts, llvm::raw_ostream &out) {
  const unsigned accesses = counts.checked + total(counts.unchecked);
  out << "Checked " << kind << " accesses: " << counts.checked << " of " << accesses;
  if (accesses)
    out << llvm::format(" (%.1f%%)", 100.0 * counts.checked / accesses);
  out << '\n';
  printRows(counts.unchecked, "not checked: ", out);
}

void printTable(llvm::StringRef title, const Tally &tally, llvm::raw_ostream &out) {
  out << title << ": " << total(tally) << '\n';
  printRows(tally, "", out);
}

} // namespace

void printStatistics(const Coverage &coverage, llvm::raw_ostream &out) {
  out << "Launches with a known kernel: " << coverage.launchesWithKernel << " of "
      << coverage.launches << '\n';
  for (const auto &[kind, counts] : llvm::zip_equal(memoryKindNames, coverage.accesses))
    printAccesses(kind, counts, out);
  std::vector<Gap> gaps = coverage.hostGaps;
  for (const KernelCoverage &kernel : coverage.kernels)
    llvm::append_range(gaps, kernel.gaps);
  printTable("Not understood", byReason(gaps), out);
  printTable("Silences", coverage.silences, out);
}

} // namespace cudalint
