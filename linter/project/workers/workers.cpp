#include "project/workers/workers.h"

#include "project/workers/this_worker.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Errno.h>

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <map>

namespace cudalint {
namespace {

llvm::Error causeOfDeath(int status, const Limits &limits) {
  if (WIFSIGNALED(status))
    return llvm::createStringError("its worker %s (%s)",
                                   WTERMSIG(status) == SIGKILL ? "was killed" : "crashed",
                                   strsignal(WTERMSIG(status)));
  if (WEXITSTATUS(status) == Ending::OutOfTime)
    return llvm::createStringError("it passed the time limit of %u s", limits.seconds);
  if (WEXITSTATUS(status) == Ending::OutOfMemory)
    return llvm::createStringError("it passed the memory limit of %u MB", limits.megabytes);
  return llvm::createStringError("its worker stopped with status %d", WEXITSTATUS(status));
}

/// By the index of their job.
using Workers = std::map<size_t, std::unique_ptr<Worker>>;

/// Collects output until one of the workers ends, and takes that one out.
Workers::node_type awaitOne(Workers &workers) {
  std::vector<pollfd> pipes;
  for (const auto &[job, worker] : workers)
    pipes.push_back({worker->descriptor(), POLLIN, 0});
  while (true) {
    if (poll(pipes.data(), pipes.size(), -1) < 0)
      continue;
    for (const auto &[pipe, entry] : llvm::zip_equal(pipes, workers))
      if (pipe.revents != 0 && !entry.second->receive())
        return workers.extract(entry.first);
  }
}

} // namespace

llvm::Expected<std::unique_ptr<Worker>> Worker::start(const Job &job) {
  return fork(job.limits, [&](int pipe, pid_t parent) { becomeWorker(job, pipe, parent); });
}

llvm::Expected<std::unique_ptr<Worker>> Worker::fork(const Limits &limits,
                                                     llvm::function_ref<void(int, pid_t)> begin) {
  std::signal(SIGCHLD, SIG_DFL); // If our parent ignores it, exit statuses would be lost.
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0)
    return llvm::createStringError("no worker could be started: %s", std::strerror(errno));
  const pid_t parent = getpid();
  const pid_t process = ::fork();
  const int forkError = errno;
  if (process == 0) {
    close(ends[0]);
    begin(ends[1], parent);
    return nullptr;
  }
  close(ends[1]);
  if (process > 0)
    return std::unique_ptr<Worker>(new Worker(process, ends[0], limits));
  close(ends[0]);
  return llvm::createStringError("no worker could be started: %s", std::strerror(forkError));
}

std::unique_ptr<Worker> Worker::answeringOn(int pipe) {
  return std::unique_ptr<Worker>(new Worker(0, pipe, {}));
}

Worker::~Worker() {
  if (process != 0) {
    kill(process, SIGKILL);
    reap();
  }
  close(pipe);
}

bool Worker::receive() {
  std::array<char, 1 << 16> buffer;
  const ssize_t size = llvm::sys::RetryAfterSignal(-1, ::read, pipe, buffer.data(), buffer.size());
  if (size > 0)
    output.append(buffer.data(), size);
  return size > 0;
}

llvm::Expected<std::string> Worker::outcome() {
  if (process == 0)
    return std::move(output);
  const int status = reap();
  if (WIFEXITED(status) && WEXITSTATUS(status) == Ending::Answered)
    return std::move(output);
  if (WIFEXITED(status) && WEXITSTATUS(status) == Ending::Refused)
    return llvm::createStringError(output);
  return causeOfDeath(status, limits);
}

int Worker::reap() {
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, process, &status, 0);
  process = 0;
  return status;
}

void runJobs(llvm::ArrayRef<Job> jobs, unsigned parallel,
             llvm::function_ref<void(size_t, llvm::Expected<std::string>)> finish) {
  Workers workers;
  size_t next = 0;
  while (next < jobs.size() || !workers.empty()) {
    if (next < jobs.size() && workers.size() < parallel) {
      llvm::Expected<std::unique_ptr<Worker>> worker = Worker::start(jobs[next]);
      if (worker) {
        workers[next++] = std::move(*worker);
      } else if (workers.empty()) {
        finish(next++, worker.takeError());
      } else {
        llvm::consumeError(worker.takeError());
        parallel = workers.size(); // The system allows no more.
      }
      continue;
    }
    const Workers::node_type ended = awaitOne(workers);
    finish(ended.key(), ended.mapped()->outcome());
  }
}

llvm::Expected<std::string> runJob(const Job &job) {
  std::optional<llvm::Expected<std::string>> result;
  runJobs(job, 1,
          [&](size_t, llvm::Expected<std::string> outcome) { result.emplace(std::move(outcome)); });
  return std::move(*result);
}

std::optional<llvm::Expected<std::string>> awaitCopyOfThisWorker(const Limits &limits) {
  std::unique_ptr<Worker> copy;
  const auto begin = [&](int pipe, pid_t parent) { becomeCopy(pipe, limits, parent); };
  if (llvm::Error error = Worker::fork(limits, begin).moveInto(copy))
    return llvm::Expected<std::string>(std::move(error));
  if (!copy)
    return std::nullopt;
  while (copy->receive())
    ;
  return copy->outcome();
}

} // namespace cudalint
