// How to read what a caller's run says of a failure that its callee's run has shown.
#pragma once

#include "engine/obligations.h"
#include "engine/solve/starting_values.h"

namespace cudalint {

/// Whether two failures of one obligation are about the same thing.
template <typename Obligation>
bool isSameQuestion(const Decision<typename Obligation::Fault> &first,
                    const Decision<typename Obligation::Fault> &second) {
  if constexpr (std::is_same_v<Obligation, Accepted>)
    if (first.fault.limit != second.fault.limit || first.fault.axis != second.fault.axis)
      return false;
  return !first.place || first.place == second.place;
}

/// `decision` is the caller's, and `asked` the failure in `launch`. Clears `isProved` where the
/// caller only casts doubt on it.
template <typename Obligation>
bool rulesOut(const Decision<typename Obligation::Fault> &decision,
              const Decision<typename Obligation::Fault> &asked, const Launch &launch,
              bool &isProved) {
  if (decision.failure() ? !isSameQuestion<Obligation>(decision, asked)
                         : decision.place && decision.place != asked.place)
    return true;
  if (const auto *holds = std::get_if<Holds>(&decision.verdict)) {
    isProved &= holds->isProved;
    return true;
  }
  const Fails *again = decision.failure();
  // A block that the witness has made up counts only if the fault shows with the caller's own.
  if (!again && isExtentOfDim3(unwrapped(launch.block[0]))) {
    isProved = false;
    return true;
  }
  isProved &= !again || again->gravest() >= Circumstance::FailurePath;
  // Two ordinary sizes multiply to a grid's limit, whoever keeps them.
  if constexpr (std::is_same_v<Obligation, Accepted>)
    if (again && again->gravest() == Circumstance::SeldomMeant && asked.fault.isProduct &&
        decision.fault.isProduct)
      return false;
  // A size that a caller's class keeps, or that its own callers choose, need not be huge.
  using enum Circumstance;
  constexpr bool takesHugeSizes = llvm::is_one_of<Obligation, IndexesFit, Accepted>::value;
  return again && (again->gravest() >= FailurePath || again->gravest() == SeldomMeant ||
                   (takesHugeSizes &&
                    llvm::is_contained({CallersChoose, UnrelatedInputs}, again->gravest())));
}

} // namespace cudalint
