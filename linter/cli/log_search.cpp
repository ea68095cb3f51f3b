#include "cli/log_search.h"

#include "cli/error_page.h"
#include "cli/error_search.h"
#include "cli/log_input.h"
#include "report/counted.h"
#include "report/coverage_text.h"
#include "report/harm.h"
#include "report/log/suspects.h"
#include "report/printable.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

constexpr size_t mostKernelsListed = 5;

void printUnchecked(std::vector<KernelCoverage> kernels, llvm::StringRef currentFolder,
                    llvm::raw_ostream &out) {
  std::erase_if(kernels,
                [](const KernelCoverage &each) { return each.verdict == KernelVerdict::Checked; });
  if (kernels.empty())
    return;
  out << "The cause may lie in what could not be checked:\n";
  printKernelGaps(llvm::ArrayRef(kernels).take_front(mostKernelsListed), currentFolder, out);
  if (kernels.size() > mostKernelsListed)
    out << "And in " << counted(kernels.size() - mostKernelsListed, "more kernel")
        << " (--coverage lists them).\n";
}

void printNextRun(const LogClues &clues, bool hasKernel, llvm::raw_ostream &out) {
  if (clues.pointsAtDevice() && !hasKernel) {
    const std::vector<std::string> names(clues.kernels.begin(), clues.kernels.end());
    out << "The kernel that failed is not in these files" << (names.empty() ? "" : ": ")
        << printable(llvm::join(llvm::ArrayRef(names).take_front(3), ", "))
        << ". Check its source, or, if it is a library's, the sizes and indexes that it is "
           "given.\n";
  } else if (clues.deviceLines.empty()) {
    out << "To find the line, build with -lineinfo and run: compute-sanitizer PROGRAM 2>&1 | "
           "cudalint --log -\n";
  } else {
    out << "To see the values on the log's line, build with -G and run the program in cuda-gdb.\n";
  }
}

} // namespace

llvm::Expected<Causes> causesInLog(const std::string &path) {
  llvm::Expected<std::string> log = readLog(path);
  if (!log)
    return log.takeError();
  Causes causes{.of = "the log", .clues = cluesIn(*log)};
  llvm::Expected<std::vector<const GpuError *>> errors = findGpuErrors(*log);
  if (!errors) {
    if (!causes.clues->pointsAtDevice() && causes.clues->hostLines.empty())
      return errors.takeError();
    llvm::consumeError(errors.takeError());
    return causes;
  }
  const GpuError &error = *errors->front();
  causes.of = error.shortName();
  causes.rules = error.rules();
  // `--log` is strict for the sake of hidden faults, not of style.
  std::erase_if(causes.rules, [](llvm::StringRef id) {
    return findRule(id)->optIn && harmOf({.rule = id.str()}) == Harm::Habit;
  });
  causes.caveat = blameFor(error);
  causes.arrivesLate = error.arrival == GpuError::Arrival::LateAndSticky ||
                       error.arrival == GpuError::Arrival::FromCublas;
  return causes;
}

void printLogAdvice(const Causes &causes, RunResult &result, llvm::StringRef currentFolder,
                    llvm::raw_ostream &out) {
  if (!causes.clues || !causes.caveat.empty())
    return;
  const LogClues &clues = *causes.clues;
  const Report &report = result.report;
  if (causes.arrivesLate &&
      (clues.hasTraceback || (!clues.hostLines.empty() && !clues.pointsAtDevice())))
    out << "The line in the " << (clues.hasTraceback ? "traceback" : "log")
        << " is usually innocent: a kernel's fault shows at a later call. CUDA_LAUNCH_BLOCKING=1 "
           "moves it to the launch.\n";
  const std::vector<KernelCoverage> named = suspectKernels(report.coverage, clues, result.sources);
  const bool isAnyKernelSuspect =
      named.empty() && !clues.pointsAtDevice() && report.findings.empty();
  printUnchecked(isAnyKernelSuspect ? report.coverage.kernels : named, currentFolder, out);
  if (report.findings.empty()) {
    out << "No finding explains " << causes.of << ".\n";
    printNextRun(clues, !named.empty(), out);
  }
}

} // namespace cudalint
