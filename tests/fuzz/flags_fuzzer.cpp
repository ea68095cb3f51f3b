#include "fuzz/fuzz.h"
#include "project/files/unsaved_files.h"
#include "project/settings/compile_database.h"
#include "project/settings/shell_words.h"

#include <llvm/ADT/STLExtras.h>

namespace cudalint {
namespace {

void requireOnlyKnownFlags(llvm::ArrayRef<std::string> flags) {
  while (!flags.empty()) {
    const llvm::StringRef flag = flags.consume_front();
    if (flag == "-isystem" || flag == "-include")
      require(!flags.empty() && !flags.consume_front().starts_with("-"), "a path is no flag");
    else
      require(flag.starts_with("-std=") ||
                  (flag.size() > 2 && llvm::is_contained({"-I", "-D", "-U"}, flag.take_front(2))),
              "only known flags are kept");
  }
}

} // namespace

void fuzz(llvm::StringRef bytes) {
  llvm::consumeError(CompileDatabase::parse(bytes, "/project").takeError());
  // With no slash, the only file of options that a command can name is `flags`: itself.
  std::string command = bytes.str();
  std::ranges::replace(command, '/', '_');
  const UnsavedFiles files({{"/project/flags", command}});
  if (const auto translated =
          llvm::expectedToOptional(translateFlags(splitCommand(command), "/project")))
    requireOnlyKnownFlags(translated->flags);
}

} // namespace cudalint
