#include "report/counted.h"

namespace cudalint {

std::string counted(size_t count, llvm::StringRef noun, llvm::StringRef plural) {
  const std::string number = std::to_string(count) + " ";
  if (count == 1)
    return number + noun.str();
  return number + (plural.empty() ? noun.str() + "s" : plural.str());
}

} // namespace cudalint
