// Clang drops a whole launch for one unknown name in its configuration or arguments. A second
// parse replaces each part that had an error, so that the kernel and the other parts survive.
#pragma once

#include "frontend/lower/lower.h"
#include "frontend/recovery/error_log.h"
#include "frontend/recovery/token_key.h"

#include <clang/Lex/Token.h>

#include <map>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudalint {

struct LaunchRepair {
  /// The error of each part to replace. The configuration's parts are numbered first.
  std::map<size_t, ErrorLog::Error> parts;
  /// A part is replaced by a value that converts to anything, unless the kernel's template
  /// arguments cannot be deduced from that. Then it is replaced by an erroneous call.
  bool needsDependentParts = false;
};

/// By each launch's `<<<`.
using LaunchRepairs = std::map<TokenKey, LaunchRepair>;

class LaunchRepairer {
public:
  LaunchRepairer(clang::Preprocessor &preprocessor, LaunchRepairs &repairs, ErrorLog &log)
      : preprocessor(preprocessor), repairs(repairs), log(log) {}

  /// Reads the launch that the user's `<<<` opens, and hands it back to the parser repaired.
  void read(const clang::Token &opening);
  /// Plans the repair of this parse's broken launches. True if there is something new to try.
  bool plan(const ParsedUnit &unit);
  unsigned countLost(const ParsedUnit &unit) const { return lostLaunches(unit).size(); }

private:
  using Tokens = std::vector<clang::Token>;
  struct Launch {
    clang::SourceLocation opening;
    clang::SourceLocation closing;
    std::vector<std::vector<clang::SourceLocation>> parts;
  };

  std::vector<const Launch *> lostLaunches(const ParsedUnit &unit) const;
  void replace(Tokens &part, const ErrorLog::Error &error, bool isDependent);

  clang::Preprocessor &preprocessor;
  LaunchRepairs &repairs;
  ErrorLog &log;
  std::vector<Launch> launches;
};

} // namespace cudalint
