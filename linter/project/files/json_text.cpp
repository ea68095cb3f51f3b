#include "project/files/json_text.h"

namespace cudalint {
namespace {

bool nestsTooDeeply(llvm::StringRef json) {
  constexpr int deepest = 64;
  int depth = 0;
  bool inString = false;
  for (size_t index = 0; index < json.size() && depth <= deepest; ++index) {
    const char byte = json[index];
    if (inString && byte == '\\')
      ++index;
    else if (byte == '"')
      inString = !inString;
    else if (!inString)
      depth += (byte == '[' || byte == '{') - (byte == ']' || byte == '}');
  }
  return depth > deepest;
}

} // namespace

llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef text) {
  if (nestsTooDeeply(text))
    return llvm::createStringError("it is nested too deeply");
  return llvm::json::parse(text);
}

} // namespace cudalint
