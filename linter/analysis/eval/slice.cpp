#include "analysis/eval/slice.h"
#include "analysis/trace/events.h"

namespace cudalint {

const Trace *Slice::traceOf(const Function *function) const {
  const auto found = std::ranges::find(callees, function, &Trace::entry);
  return found == callees.end() ? nullptr : *found;
}

bool Slice::isDetour(const Function *function) {
  const auto [slot, isNew] = detours.try_emplace(function);
  if (!isNew || !program.usesCuda(function))
    return slot->second;
  const auto leadsThere = [&](const Function *reached) {
    return covers(reached) || llvm::any_of(callees, [&](const Trace *callee) {
             return callee->entry->name == reached->name &&
                    (!reached->hasBody || reached == callee->entry);
           });
  };
  const std::vector<const Function *> reached = program.reachableFrom(function);
  return slot->second = llvm::any_of(reached, std::mem_fn(&Function::isKernel)) &&
                        llvm::none_of(reached, leadsThere);
}

bool Slice::takeInDetoursBefore(llvm::ArrayRef<Run> runs, Terms &terms) {
  bool isWidened = false;
  for (const auto &[detour, call] : std::exchange(leftOut, {})) {
    const auto followsIt = [&](const Run &run) {
      return call.order < run.launch.order && mayBothHappen(terms, call, run.launch);
    };
    if (!detours[detour] || llvm::none_of(runs, followsIt))
      continue;
    isWidened = true;
    for (const Function *reached : program.reachableFrom(detour))
      detours[reached] = false;
  }
  return isWidened;
}

} // namespace cudalint
