// Each file is checked in a process of its own, so that a crash, a hang or a runaway allocation in
// Clang or in the analysis costs that one file.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

#include <sys/types.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace cudalint {

struct Limits {
  unsigned seconds = 60; ///< Of processor time, or of waiting without a break.
  unsigned megabytes = 2048;
};

struct Job {
  std::function<llvm::Expected<std::string>()> run;
  Limits limits;
};

/// A job that is running in a forked process. Destroying it kills the process.
class Worker {
public:
  static llvm::Expected<std::unique_ptr<Worker>> start(const Job &job);
  /// Forks, and has the new process call `begin`. Null there, if that returns.
  static llvm::Expected<std::unique_ptr<Worker>>
  fork(const Limits &limits, llvm::function_ref<void(int pipe, pid_t parent)> begin);
  /// For a copy of a worker, which is not our child: it ends when `pipe` is closed, and the outcome
  /// is whatever it wrote.
  static std::unique_ptr<Worker> answeringOn(int pipe);
  Worker(const Worker &) = delete;
  Worker &operator=(const Worker &) = delete;
  ~Worker();

  /// When `poll` finds it readable, `receive` will not block.
  int descriptor() const { return pipe; }
  /// Takes in some output. False at its end, after which `outcome` is to be called.
  bool receive();
  /// What the job returned, or the cause of its death.
  llvm::Expected<std::string> outcome();

private:
  Worker(pid_t process, int pipe, Limits limits) : process(process), pipe(pipe), limits(limits) {}
  int reap();

  pid_t process;
  int pipe;
  Limits limits;
  std::string output;
};

/// Runs the jobs in forked processes, `parallel` at a time. `finish` is called here, in the order
/// in which they end, with what a job returned or the cause of its death. No worker outlives this
/// process by more than a moment.
void runJobs(llvm::ArrayRef<Job> jobs, unsigned parallel,
             llvm::function_ref<void(size_t job, llvm::Expected<std::string> outcome)> finish);

llvm::Expected<std::string> runJob(const Job &job);

/// In a worker: forks, and gives the copy's outcome. Nothing in the copy, which goes on with the
/// job.
std::optional<llvm::Expected<std::string>> awaitCopyOfThisWorker(const Limits &limits);

} // namespace cudalint
