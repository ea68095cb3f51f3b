// What the log of a failed run says about where it failed, whichever tool wrote it.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <set>
#include <string>

namespace cudalint {

struct LoggedLine {
  std::string path; ///< As the log has it, perhaps from another machine, but with forward slashes.
  unsigned line = 0;

  auto operator<=>(const LoggedLine &) const = default;
};

/// Functions go by their bare names, with no scope or template arguments.
struct LogClues {
  std::set<LoggedLine> deviceLines; ///< Where a thread was when it failed.
  std::set<LoggedLine> hostLines;   ///< Where the failure was noticed.
  std::set<std::string> kernels;    ///< And the device functions that they were in.
  std::set<std::string> hostFunctions;
  std::set<std::string> operators; ///< What the last line of a Python traceback calls.
  std::string thread;              ///< The first that failed, worded as in a finding.
  bool hasTraceback = false;
  /// The first bad address is far from every allocation, which no overrun by a few explains.
  bool isAddressWild = false;

  bool pointsAtDevice() const { return !deviceLines.empty() || !kernels.empty(); }
};

/// Accepts any bytes.
LogClues cluesIn(llvm::StringRef log);

} // namespace cudalint
