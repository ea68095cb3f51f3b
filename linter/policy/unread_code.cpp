#include "policy/unread_code.h"

#include "model/tokens.h"

#include <llvm/Support/Regex.h>

namespace cudalint {

std::string directiveOf(Place region) {
  region.end =
      region.begin + region.text().take_until([](char c) { return c == '\n'; }).rtrim().size();
  return region.spelling();
}

bool isForNewerGpus(Place region) {
  static const llvm::Regex test("__CUDA_ARCH__ *(>|==)|__CUDA_ARCH_FEAT");
  return test.match(region.text().split('\n').first);
}

std::vector<Sighting> kernelsIn(Place region) {
  static const llvm::Regex never("^# *if +(0|false)([^[:alnum:]_]|$)");
  std::vector<Sighting> kernels;
  if (!region.text().contains("__global__") || never.match(region.text()))
    return kernels;
  Tokens tokens(region.text());
  bool isInHead = false;
  bool isInDirective = false;
  int depth = 0;
  Token previous;
  Token name; // The last one before a parenthesis of the head.
  for (Token token; (token = tokens.nextSkippingComments()); previous = token) {
    isInDirective = token.startsLine ? token.text == "#" : isInDirective;
    if (isInDirective)
      continue;
    if (token.text == "(" && depth == 0 && previous.isName())
      name = previous;
    depth = std::max(0, depth + (token.text == "(") - (token.text == ")"));
    if (isInHead && token.text == "{" && name) {
      const auto begin = static_cast<uint32_t>(name.text.data() - region.file->text.data());
      kernels.push_back(
          {name.text.str(), {region.file, begin, begin + static_cast<uint32_t>(name.text.size())}});
    }
    if (token.text == "__global__" || token.text == "{" || token.text == ";") {
      isInHead = token.text == "__global__";
      name = {};
      depth = 0;
    }
  }
  return kernels;
}

} // namespace cudalint
