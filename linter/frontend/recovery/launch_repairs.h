// Clang drops a whole launch for one error in its configuration or arguments. In a lenient parse,
// each launch gets a last, erroneous argument, which makes Clang leave it unchecked for lowering to
// resolve. A part that does not even parse is replaced in the next parse.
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

/// The error of each part to replace. The configuration's parts are numbered first.
using LaunchRepair = std::map<size_t, ErrorLog::Error>;

/// By each launch's `<<<`.
using LaunchRepairs = std::map<TokenKey, LaunchRepair>;

class LaunchRepairer {
public:
  LaunchRepairer(clang::Preprocessor &preprocessor, LaunchRepairs &repairs, ErrorLog &log)
      : preprocessor(preprocessor), repairs(repairs), log(log) {}

  /// Reads the launch that the user's `<<<` opens, and hands it back to the parser repaired.
  void read(const clang::Token &opening, bool isLenient);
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
  void replace(Tokens &part, const ErrorLog::Error &error);
  clang::Token placeholder(clang::SourceLocation location) const;

  clang::Preprocessor &preprocessor;
  LaunchRepairs &repairs;
  ErrorLog &log;
  std::vector<Launch> launches;
};

} // namespace cudalint
