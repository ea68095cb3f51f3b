#include "project/this_worker.h"

#include <llvm/Support/Alignment.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/thread.h>

#include <malloc.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>

namespace cudalint {
namespace {

using namespace std::chrono_literals;

constexpr unsigned stackBytes = 512U << 20;

std::atomic<uint64_t> mostSeconds;
std::atomic<long> mostMegabytes;
int answerPipe = -1;

[[noreturn]] void answer(const Job &job) {
  llvm::Expected<std::string> outcome = job.run();
  const Ending ending = outcome ? Answered : Refused;
  llvm::raw_fd_ostream out(answerPipe, /*shouldClose=*/false, /*unbuffered=*/true);
  out << (outcome ? *outcome : llvm::toString(outcome.takeError()));
  _exit(out.has_error() ? Orphaned : ending);
}

/// Waiting is counted in ticks, not by the clock, so that Ctrl-Z or a busy machine fails no file.
[[noreturn]] void enforceLimits(pid_t parent) {
  constexpr std::chrono::milliseconds tick = 20ms;
  std::chrono::duration<double> usedBefore = 0s;
  std::chrono::milliseconds waited = 0ms;
  // With no events asked for, `poll` reports only that the pipe has lost its reader.
  pollfd reader{answerPipe, 0, 0};
  while (getppid() == parent && poll(&reader, 1, tick.count()) <= 0) {
    const std::chrono::seconds allowed(mostSeconds);
    const std::chrono::duration<double> used(static_cast<double>(clock()) / CLOCKS_PER_SEC);
    waited = used - usedBefore < tick / 20 ? waited + tick : 0ms;
    usedBefore = used;
    if (used > allowed || waited > allowed)
      _exit(OutOfTime);
    if (rusage usage{};
        getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss / 1024 > mostMegabytes)
      _exit(OutOfMemory);
  }
  _exit(Orphaned);
}

/// Faulting the heap in a small page at a time would take a seventh of a worker's time.
void reserveHeapOfHugePages() {
#ifdef M_ARENA_MAX
  constexpr int largestBlock = 32 << 20;
  constexpr int reserved = 256 << 20;
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, largestBlock);
  mallopt(M_TRIM_THRESHOLD, 2 * reserved);
  mallopt(M_TOP_PAD, reserved);
  char *const begin = static_cast<char *>(sbrk(0));
  const void *volatile growsHeap = malloc(largestBlock / 2);
  free(const_cast<void *>(growsHeap));
  char *const aligned = begin + llvm::offsetToAlignedAddr(begin, llvm::Align(getpagesize()));
  if (const char *end = static_cast<char *>(sbrk(0)); end > aligned)
    madvise(aligned, end - aligned, MADV_HUGEPAGE);
#endif
}

} // namespace

void becomeWorker(const Job &job, int pipe, pid_t parent) {
  dup2(STDERR_FILENO, STDOUT_FILENO);
  const rlimit noCoreDump{};
  setrlimit(RLIMIT_CORE, &noCoreDump);
  reserveHeapOfHugePages();
  answerPipe = pipe;
  limitThisWorker(job.limits);
  const llvm::thread work(std::optional<unsigned>{stackBytes}, [&] { answer(job); });
  enforceLimits(parent);
}

void limitThisWorker(const Limits &limits) {
  mostSeconds = limits.seconds;
  mostMegabytes = limits.megabytes;
}

bool copyThisWorker(int pipe, const Limits &limits) {
  std::signal(SIGCHLD, SIG_IGN); // Nobody waits for a copy.
  const pid_t original = getpid();
  if (fork() != 0)
    return false;
  close(std::exchange(answerPipe, pipe));
  limitThisWorker(limits);
  llvm::thread([original] { enforceLimits(original); }).detach();
  return true;
}

} // namespace cudalint
