#include "report/log/function_extents.h"

#include "model/tokens.h"

namespace cudalint {

std::vector<FunctionExtent> functionsIn(llvm::StringRef text) {
  std::vector<FunctionExtent> functions;
  FunctionExtent current;
  unsigned line = 1;
  unsigned braces = 0;
  bool isInDirective = false;
  Tokens tokens(text);
  Token previous{.text = text.take_front(0)};
  while (const Token token = tokens.nextSkippingComments()) {
    line += std::count(previous.text.begin(), token.text.begin(), '\n');
    const Token before = std::exchange(previous, token);
    isInDirective = token.startsLine ? token.text == "#" : isInDirective;
    if (isInDirective)
      continue;
    if (braces > 0) {
      braces += token.text == "{";
      // The arms of an `#if` may each open a brace that is closed once.
      const bool isAtMargin = token.text.begin()[-1] == '\n';
      if (token.text == "}" && (--braces == 0 || isAtMargin)) {
        braces = 0;
        current.lastLine = line;
        functions.push_back(std::exchange(current, {}));
      }
    } else if (token.text == "(" && before.isName() && !before.text.starts_with("__")) {
      // A name in capitals before the real one is a macro.
      if (llvm::StringRef(current.name).upper() == current.name)
        current = {before.text.str(), line};
    } else if (token.text == "{" && !current.name.empty()) {
      braces = 1;
    } else if (token.text == ";" || token.text == "}") {
      current = {};
    }
  }
  return functions;
}

} // namespace cudalint
