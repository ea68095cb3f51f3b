#include "fuzz/fuzz.h"
#include "project/settings/settings_file.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {

void fuzz(llvm::StringRef bytes) {
  llvm::Expected<SettingsFile> file = parseSettings(bytes.str(), "/project");
  if (!file) {
    require(llvm::isDigit(llvm::toString(file.takeError()).front()), "an error gives its line");
    return;
  }
  const Limits limits = file->settingsFor("/project/tests/a.cu").limits;
  require(limits.seconds > 0 && limits.megabytes > 0, "the limits are positive");
}

} // namespace cudalint
