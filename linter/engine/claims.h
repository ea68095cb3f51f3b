// Two inputs may be related in ways that the code does not state, so a sample in which an index
// passes a size is not yet a fault.
#pragma once

#include "engine/solve/scenario.h"

namespace cudalint {

enum class Claim : uint8_t { No, IfEverySampleAgrees, Yes };

/// How far an overrun may be claimed, given the variables of the reach and of the size. The size
/// must depend on all that the reach does.
Claim claimAbout(llvm::ArrayRef<Term> reach, llvm::ArrayRef<Term> size);

/// Whether the reach goes by one side of a tensor or a matrix and the size by another, and no check
/// relates the two. Nothing then says that it is square.
bool areCrossed(Terms &terms, const Trace &trace, const Event &event, llvm::ArrayRef<Term> reach,
                llvm::ArrayRef<Term> size);

/// For an access at `place` to memory whose size is not known; `object` is null if that is not.
Verdict unsized(const Object *object, Place place);

/// Weighs the samples of one question against each other.
template <typename Fault>
class Claims {
public:
  void addFit() { sometimesFits = true; }
  void add(Claim strength, Decision<Fault> overrun) {
    const auto rank = std::pair(overrun.isClearFailure(), strength);
    if (found && rank <= std::pair(found->isClearFailure(), claim))
      return;
    found = std::move(overrun);
    claim = strength;
  }
  bool isSettled() const { return found && found->isClearFailure() && claim == Claim::Yes; }

  /// Nothing if no sample overruns.
  std::optional<Decision<Fault>> best() {
    if (found)
      std::get<Fails>(found->verdict)
          .under(Circumstance::UnrelatedInputs,
                 claim == Claim::No || (claim != Claim::Yes && sometimesFits));
    return found;
  }

private:
  std::optional<Decision<Fault>> found;
  Claim claim = Claim::No;
  bool sometimesFits = false;
};

} // namespace cudalint
