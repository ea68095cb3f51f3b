#pragma once

#include "analysis/program.h"
#include "analysis/terms/terms.h"
#include "analysis/trace/trace.h"

namespace cudalint {

/// What matters of a caller in another file, which is asked about the launches of some kernels. A
/// dispatcher has hundreds of cases that launch others, and those are left out.
class Slice {
public:
  /// The way to the `kernels` leads through functions of the same names as the entry points of
  /// `callees`.
  Slice(Program &program, llvm::DenseSet<const Function *> kernels,
        std::vector<const Trace *> callees)
      : program(program), kernels(std::move(kernels)), callees(std::move(callees)) {}

  /// Null if `function` is none of those entry points.
  const Trace *traceOf(const Function *function) const;
  bool covers(const Function *kernel) const { return kernels.contains(kernel); }
  /// Whether the function launches kernels, but none of these.
  bool isDetour(const Function *function);
  void leaveOut(const Function *detour, const Event &call) { leftOut.emplace_back(detour, call); }
  /// A detour on the way to one of the launches may check or set its sizes. Takes those into the
  /// slice, and returns whether there were any.
  bool takeInDetoursBefore(llvm::ArrayRef<Run> runs, Terms &terms);

private:
  Program &program;
  llvm::DenseSet<const Function *> kernels;
  std::vector<const Trace *> callees;
  llvm::DenseMap<const Function *, bool> detours;
  std::vector<std::pair<const Function *, Event>> leftOut;
};

} // namespace cudalint
