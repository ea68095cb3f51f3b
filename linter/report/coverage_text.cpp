#include "report/coverage_text.h"

#include "report/counted.h"
#include "report/printable.h"

#include <llvm/ADT/MapVector.h>

namespace cudalint {
namespace {

std::string headingOf(const KernelCoverage &kernel) {
  return "kernel '" + kernel.name + "' is " +
         (kernel.verdict == KernelVerdict::Partly ? "partly checked" : "unchecked");
}

/// Gaps with the same cure stand together, so that it is said once.
void printGaps(llvm::ArrayRef<Gap> gaps, llvm::StringRef currentFolder, llvm::raw_ostream &out) {
  llvm::MapVector<llvm::StringRef, std::vector<const Gap *>> byAdvice;
  for (const Gap &gap : gaps)
    byAdvice[gap.advice].push_back(&gap);
  for (const auto &[advice, alike] : byAdvice) {
    for (const Gap *gap : alike)
      out << "  " << lineName(gap->location, currentFolder) << ": " << printable(gap->reason)
          << ": " << printable(gap->message) << '\n';
    if (!advice.empty())
      out << "    help: " << printable(advice) << '\n';
  }
}

} // namespace

std::string kernelCounts(const Coverage &coverage) {
  const auto count = [&](KernelVerdict verdict) { return std::to_string(coverage.count(verdict)); };
  return "Kernels: " + count(KernelVerdict::Checked) + " checked, " + count(KernelVerdict::Partly) +
         " partly checked, " + count(KernelVerdict::Unchecked) + " unchecked";
}

std::string describe(const Gap &gap) {
  return gap.reason + ": " + gap.message + (gap.advice.empty() ? "" : "; " + gap.advice);
}

Finding asFinding(const KernelCoverage &kernel) {
  Finding finding{uncheckedKernelId.str(), Severity::Error, kernel.location, headingOf(kernel)};
  for (const Gap &gap : kernel.gaps)
    finding.notes.push_back({gap.location, describe(gap)});
  return finding;
}

void printKernelGaps(llvm::ArrayRef<KernelCoverage> kernels, llvm::StringRef currentFolder,
                     llvm::raw_ostream &out) {
  for (const KernelCoverage &kernel : kernels) {
    if (kernel.verdict == KernelVerdict::Checked)
      continue;
    out << lineName(kernel.location, currentFolder) << ": " << printable(headingOf(kernel)) << '\n';
    printGaps(kernel.gaps, currentFolder, out);
  }
}

void printHostGaps(llvm::ArrayRef<Gap> gaps, llvm::StringRef currentFolder,
                   llvm::raw_ostream &out) {
  if (gaps.empty())
    return;
  out << "Host code that is not fully checked:\n";
  printGaps(gaps, currentFolder, out);
}

void printGate(const Gate &gate, llvm::raw_ostream &out) {
  if (!gate.fails() && gate.excused.empty())
    return;
  out << "--fail-on-unchecked ";
  if (gate.lacksFiles)
    out << "fails, since no file was checked";
  else if (gate.kernels.empty())
    out << "passes";
  else
    out << "fails on " << counted(gate.kernels.size(), "kernel");
  for (const auto &[reason, count] : gate.excused)
    out << "; " << count << " " << reason;
  out << ".\n";
}

} // namespace cudalint
