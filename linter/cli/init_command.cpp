#include "cli/commands.h"
#include "project/files/named_files.h"
#include "project/files/project_root.h"
#include "project/settings/settings_schema.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

namespace cudalint {

llvm::Expected<ExitStatus> runInit() {
  const std::string path = settingsFileName.str();
  if (llvm::sys::fs::exists(path) || llvm::sys::fs::is_symlink_file(path))
    return llvm::createStringError(path + " already exists, and was left as it is");
  if (llvm::Error error = writeNamedFile(path, settingsTemplate()))
    return error;
  llvm::outs() << "Wrote " << path << ". Uncomment what you want to change.\n";
  return Clean;
}

} // namespace cudalint
