#pragma once

#include "analysis/options.h"
#include "analysis/program.h"
#include "analysis/terms/terms.h"
#include "analysis/trace/trace.h"

namespace cudalint {

/// The traces of some entry points. They are made at once, and nothing changes them afterwards.
class Analysis {
public:
  /// Of every entry point in the program's own module.
  Analysis(Program &program, Terms &terms, const Options &options);
  /// Of one function in another file, which calls into that module, as far as it bears on the
  /// launches of `kernel`, or on all of the callee's if that is null.
  Analysis(const Analysis &callee, const Function &caller, const Function *kernel);

  const Module &module() const { return program.module(); }
  const std::deque<Trace> &traces() const { return evaluated; }
  /// The host code again, with calls that may fail.
  const std::deque<Trace> &faultTraces() const { return withFaults; }
  /// The launches that may teach something new of their kernels.
  llvm::ArrayRef<Run> runs() const { return distinctRuns; }
  /// The entry points for which the budget was too small.
  llvm::ArrayRef<const Function *> skippedEntries() const { return skipped; }

  Program &program;
  Terms &terms;
  const Options &options;

private:
  void evaluateEntries();
  void listRuns();

  const Analysis *callee = nullptr;
  std::deque<Trace> evaluated;
  std::deque<Trace> superseded;
  std::deque<Trace> withFaults;
  std::vector<Run> distinctRuns;
  std::vector<const Function *> skipped;
};

} // namespace cudalint
