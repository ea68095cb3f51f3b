#include "project/workers/this_worker.h"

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
#include <pthread.h>

namespace cudalint {
namespace {

using namespace std::chrono_literals;

constexpr size_t stackBytes = size_t{512} << 20;

std::atomic<uint64_t> mostSeconds;
std::atomic<long> mostMegabytes;
int answerPipe = -1;

/// The stack is mapped here because the C library would reuse that of a thread which a fork left
/// behind, and the job of a worker's worker still refers to what is on it.
void startThread(const Job &job) {
  void *stack = mmap(nullptr, stackBytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  constexpr size_t guardBytes = 1 << 20;
  const auto run = [](void *started) -> void * {
    endThisWorker(static_cast<const Job *>(started)->run());
  };
  pthread_attr_t attributes;
  pthread_t thread{};
  if (stack == MAP_FAILED || mprotect(stack, guardBytes, PROT_NONE) != 0 ||
      pthread_attr_init(&attributes) != 0 ||
      pthread_attr_setstack(&attributes, stack, stackBytes) != 0 ||
      pthread_create(&thread, &attributes, run, const_cast<Job *>(&job)) != 0)
    endThisWorker(llvm::createStringError("its worker got no thread with a stack of 512 MB"));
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
  answerPipe = pipe;
  reserveHeapOfHugePages();
  limitThisWorker(job.limits);
  startThread(job);
  enforceLimits(parent);
}

void limitThisWorker(const Limits &limits) {
  mostSeconds = limits.seconds;
  mostMegabytes = limits.megabytes;
}

void endThisWorker(llvm::Expected<std::string> outcome) {
  const Ending ending = outcome ? Answered : Refused;
  llvm::raw_fd_ostream out(answerPipe, /*shouldClose=*/false, /*unbuffered=*/true);
  out << (outcome ? *outcome : llvm::toString(outcome.takeError()));
  _exit(out.has_error() ? Orphaned : ending);
}

void becomeCopy(int pipe, const Limits &limits, pid_t original) {
  close(std::exchange(answerPipe, pipe));
  limitThisWorker(limits);
  llvm::thread([original] { enforceLimits(original); }).detach();
}

bool copyThisWorker(int pipe, const Limits &limits) {
  std::signal(SIGCHLD, SIG_IGN);
  const pid_t original = getpid();
  if (fork() != 0)
    return false;
  becomeCopy(pipe, limits, original);
  return true;
}

} // namespace cudalint
