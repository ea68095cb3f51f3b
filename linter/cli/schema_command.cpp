#include "cli/commands.h"
#include "project/settings/settings_schema.h"

#include <llvm/Support/raw_ostream.h>

namespace cudalint {

llvm::Expected<ExitStatus> runSchema() {
  llvm::outs() << settingsSchema();
  return Clean;
}

} // namespace cudalint
