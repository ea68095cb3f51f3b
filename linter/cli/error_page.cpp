#include "cli/error_page.h"

#include "rules/rule.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

constexpr size_t pageWidth = 96;

void printWrapped(const std::string &label, llvm::StringRef text, llvm::raw_ostream &out) {
  out << label;
  size_t column = label.size();
  for (const llvm::StringRef word : llvm::split(text, ' ')) {
    if (column + word.size() >= pageWidth) {
      column = label.size();
      (out << '\n').indent(column);
    } else if (column > label.size()) {
      out << ' ';
      ++column;
    }
    out << word;
    column += word.size();
  }
  out << '\n';
}

std::string describe(GpuError::Arrival arrival) {
  const std::string aboutLaunch =
      "A refused launch never runs, and only cudaGetLastError or cudaPeekAtLastError shows it: a "
      "sync or a copy returns success. The error stays stored across later launches.";
  switch (arrival) {
  case GpuError::Arrival::FromTheCall:
    return "It is not sticky, and not late: the call that fails returns it.";
  case GpuError::Arrival::FromTheLaunch:
    return "It is not sticky, but may be noticed late. " + aboutLaunch;
  case GpuError::Arrival::FromEither:
    return "It is not sticky. A call that fails returns it at once. " + aboutLaunch;
  case GpuError::Arrival::LateAndSticky:
    return "It is sticky: every later call fails until the process ends. It is reported late, by "
           "the next call that waits for the GPU, so the line in your log is seldom the cause. "
           "CUDA_LAUNCH_BLOCKING=1 moves it to the launch.";
  case GpuError::Arrival::FromCublas:
    return "It is not sticky itself: the cuBLAS call returns it. But once a kernel has faulted, "
           "later calls of cuBLAS fail too, so the line in your log may be innocent.";
  case GpuError::Arrival::OnlyInSanitizer:
    return "It is not sticky and has no error code: a plain run is silent.";
  }
  llvm_unreachable("every arrival is described");
}

std::string ruleList(const Cause &cause) {
  std::vector<std::string> names;
  for (const llvm::StringRef id : cause.rules) {
    const Rule *rule = findRule(id);
    names.push_back(id.str() + (rule && rule->optIn ? " (with --strict)" : ""));
  }
  return names.empty() ? "none" : llvm::join(names, ", ");
}

std::string title(const GpuError &error) {
  if (error.code == 0)
    return ("compute-sanitizer's " + error.name).str();
  if (!error.isOfRuntime())
    return (error.name + ": " + error.text).str();
  return error.shortName() + ", " + error.name.str() + ": " + error.text.str();
}

std::string topicOf(const GpuError &error) {
  return error.isOfRuntime() ? std::to_string(error.code) : error.name.str();
}

} // namespace

llvm::StringRef blameFor(const GpuError &error) {
  switch (error.blame) {
  case GpuError::Blame::Code:
    return "";
  case GpuError::Blame::Installation:
    return "The cause is the installation or the machine's set-up, not your code.";
  case GpuError::Blame::MostlyInstallation:
    return "The cause is nearly always the installation or the machine, not your code.";
  case GpuError::Blame::Hardware:
    return "The cause is the hardware, not your code.";
  case GpuError::Blame::Build:
    return "The cause is the build or the installation, not your code.";
  }
  llvm_unreachable("every blame is described");
}

void printErrorPage(llvm::ArrayRef<const GpuError *> errors, llvm::raw_ostream &out) {
  const GpuError &error = *errors.front();
  out << title(error) << "\n\n";
  printWrapped("", error.meaning, out);
  if (!blameFor(error).empty())
    printWrapped("", blameFor(error), out);
  printWrapped("", describe(error.arrival), out << '\n');
  out << "\nCauses, the likeliest first:\n";
  for (const auto &[index, cause] : llvm::enumerate(error.causes)) {
    printWrapped(std::to_string(index + 1) + ". ", cause.what, out << '\n');
    printWrapped("   Rules:   ", ruleList(cause), out);
    printWrapped("   Confirm: ", cause.howToConfirm, out);
  }
  if (!error.rules().empty() && error.blame == GpuError::Blame::Code)
    out << "\nTo look for these in your code: cudalint --error " << topicOf(error) << '\n';
  if (errors.size() > 1)
    out << "\nLater in the log, and perhaps only a result of this one:\n";
  for (const GpuError *later : errors.drop_front())
    out << "  " << title(*later) << " (cudalint explain " << topicOf(*later) << ")\n";
}

} // namespace cudalint
