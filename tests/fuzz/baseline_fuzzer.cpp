#include "fuzz/fuzz.h"
#include "report/known/baseline.h"

namespace cudalint {

void fuzz(llvm::StringRef bytes) {
  auto known = llvm::expectedToOptional(parseBaseline(bytes));
  if (!known)
    return;
  for (const Identity &each : *known)
    require(!each.key().empty(), "every entry has a key");
  std::ranges::sort(*known);
  require(llvm::expectedToOptional(parseBaseline(baselineText(*known))) == known,
          "a baseline reads back as it was written");
}

} // namespace cudalint
