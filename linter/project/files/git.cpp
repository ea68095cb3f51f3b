#include "project/files/git.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>

namespace cudalint {
namespace {

/// A file that takes one of a program's streams.
class Capture {
public:
  Capture() : error(llvm::sys::fs::createTemporaryFile("cudalint", "", path)), remover(path) {}

  std::string read() const {
    const auto buffer = llvm::MemoryBuffer::getFile(path);
    return buffer ? (*buffer)->getBuffer().str() : "";
  }

  llvm::SmallString<128> path;
  std::error_code error;

private:
  llvm::FileRemover remover;
};

} // namespace

llvm::Expected<std::string> git(llvm::StringRef root, llvm::ArrayRef<llvm::StringRef> arguments,
                                llvm::ArrayRef<std::string> settings) {
  const llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName("git");
  if (!program)
    return llvm::createStringError("git is not installed");
  const Capture out;
  const Capture err;
  if (const std::error_code error = out.error ? out.error : err.error)
    return llvm::createStringError("a temporary file could not be made: " + error.message());
  // The monitor and the hooks are programs that the repository names.
  std::vector<llvm::StringRef> command{
      "git", "-C", root, "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"};
  for (const std::string &setting : settings)
    command.insert(command.end(), {"-c", setting});
  llvm::append_range(command, arguments);
  const int status =
      llvm::sys::ExecuteAndWait(*program, command, std::nullopt, {"", out.path, err.path});
  const bool hasNoMatch = arguments.front() == "grep" && status == 1;
  if (status != 0 && !hasNoMatch)
    return llvm::createStringError("git " + arguments.front() +
                                   " failed: " + llvm::StringRef(err.read()).split('\n').first);
  return out.read();
}

} // namespace cudalint
