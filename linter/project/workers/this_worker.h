// The inside of a worker process: it runs one job, while a second thread holds it to its limits.
#pragma once

#include "project/workers/workers.h"

namespace cudalint {

/// A worker's exit status. None is one that a library would exit with.
enum Ending : uint8_t { Answered = 100, Refused, OutOfTime, OutOfMemory, Orphaned };

/// To be called right after a fork. The job's outcome goes to `pipe`.
[[noreturn]] void becomeWorker(const Job &job, int pipe, pid_t parent);

/// Replaces the limits that its job came with.
void limitThisWorker(const Limits &limits);

/// Gives the outcome now, without a return from the job.
[[noreturn]] void endThisWorker(llvm::Expected<std::string> outcome);

/// To be called right after a worker forks. The copy goes on with the job, and gives the outcome to
/// `pipe`.
void becomeCopy(int pipe, const Limits &limits, pid_t original);

/// Forks. True in the copy, which nobody waits for.
bool copyThisWorker(int pipe, const Limits &limits);

} // namespace cudalint
