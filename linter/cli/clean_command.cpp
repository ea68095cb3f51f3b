#include "cli/commands.h"
#include "project/cache/cache.h"
#include "report/printable.h"

#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

namespace cudalint {

llvm::Expected<ExitStatus> runClean() {
  const Cache cache = Cache::ofUser();
  llvm::Expected<uint64_t> bytes = cache.clear();
  if (!bytes)
    return bytes.takeError();
  if (*bytes == 0)
    llvm::outs() << "The cache is empty.\n";
  else
    llvm::outs() << llvm::format("Removed %.1f MB from ", static_cast<double>(*bytes) / (1 << 20))
                 << printable(cache.folder()) << '\n';
  return Clean;
}

} // namespace cudalint
