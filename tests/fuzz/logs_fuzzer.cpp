#include "fuzz/fuzz.h"
#include "report/log/function_extents.h"
#include "report/log/log_clues.h"

namespace cudalint {

void fuzz(llvm::StringRef bytes) {
  for (const LoggedLine &logged : cluesIn(bytes).deviceLines)
    require(logged.path.find('\\') == std::string::npos, "a path has forward slashes");
  const std::string text = bytes.str();
  unsigned line = 1;
  for (const FunctionExtent &function : functionsIn(text)) {
    require(line <= function.firstLine && function.firstLine <= function.lastLine,
            "functions follow each other");
    line = function.lastLine;
  }
}

} // namespace cudalint
