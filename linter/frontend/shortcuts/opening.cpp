#include "frontend/shortcuts/opening.h"

#include "frontend/compiler/file_system.h"
#include "model/tokens.h"
#include "model/words.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {

std::vector<llvm::StringRef> openingOf(llvm::StringRef text) {
  std::vector<llvm::StringRef> opening;
  Tokens tokens(text);
  for (Token token = tokens.nextSkippingComments(); token.text == "#";) {
    const char *const begin = token.text.begin();
    if (tokens.nextSkippingComments().text != "include")
      break;
    llvm::StringRef last;
    while ((token = tokens.nextSkippingComments()) && !token.startsLine)
      last = token.text;
    if (!last.ends_with('"') && !last.ends_with('>'))
      break;
    opening.emplace_back(begin, last.end() - begin);
  }
  return opening;
}

bool isPrecompiled(llvm::StringRef directive) {
  llvm::StringRef name = directive.split('<').second;
  return name.consume_back(">") && isListed(precompiledHeaders, name);
}

std::string endOfStandIn() { return embeddedPath("prelude/empty.h"); }

std::string standInFor(llvm::ArrayRef<std::string> opening, size_t room) {
  return llvm::join(opening, "\n") + "\n#include \"" + endOfStandIn() + "\"\n" +
         std::string(room, ' ');
}

} // namespace cudalint
