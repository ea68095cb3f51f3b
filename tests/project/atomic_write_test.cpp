#include "frontend/disk/atomic_write.h"
#include "support/sandbox.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace cudalint {
namespace {

class AtomicWrite : public testing::Test, protected Sandbox {
protected:
  /// In a process of its own, which gets `signal` when all the bytes are written.
  void replaceUntil(int signal) const {
    write("a.cu", "old");
    const pid_t child = fork();
    if (child == 0) {
      std::signal(signal, SIG_DFL);
      llvm::consumeError(writeAtomically(path("a.cu"), "new", 0600, [&](int) {
        raise(signal);
        return std::error_code();
      }));
      _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == signal) << signal;
  }
};

TEST_F(AtomicWrite, AnInterruptWaitsForIt) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGALRM}) {
    replaceUntil(signal);
    EXPECT_THAT(filesUnder(folder()), ElementsAre("a.cu"));
    EXPECT_EQ(contentsOf(path("a.cu")), "new");
  }
}

TEST_F(AtomicWrite, AKillLeavesNothingBehind) {
  if (close(open(folder().c_str(), O_TMPFILE | O_WRONLY, 0600)) != 0)
    GTEST_SKIP() << "this file system has no files without a name";
  replaceUntil(SIGKILL);
  EXPECT_THAT(filesUnder(folder()), ElementsAre("a.cu"));
  EXPECT_EQ(contentsOf(path("a.cu")), "old");
}

} // namespace
} // namespace cudalint
