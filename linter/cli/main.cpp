#include "cli/commands.h"
#include "report/printable.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

#include <csignal>

namespace {

using namespace cudalint;

llvm::Expected<ExitStatus> runAndFlush(std::vector<std::string> arguments) {
  llvm::Expected<ExitStatus> status = runCommandLine(std::move(arguments));
  llvm::outs().flush();
  const std::error_code writeError = llvm::outs().error();
  llvm::outs().clear_error();
  if (status && writeError && writeError != std::errc::broken_pipe)
    return llvm::createStringError("the output could not be written: " + writeError.message());
  return status;
}

} // namespace

int main(int count, char **arguments) {
  // A closed stream's number would otherwise go to a worker's pipe.
  std::ignore = llvm::sys::Process::FixupStandardFileDescriptors();
  // A reader that stops early, or a cache over the size limit, must not change the exit status.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  llvm::Expected<ExitStatus> status =
      runAndFlush({arguments + std::min(count, 1), arguments + count});
  const ExitStatus exitStatus = status ? *status : Trouble;
  if (!status)
    llvm::errs() << "cudalint: error: " << printable(llvm::toString(status.takeError())) << '\n';
  llvm::errs().clear_error();
  return exitStatus;
}
