// What a launcher says of how its inputs relate, and so whether an overrun at a sample is a fault.
#pragma once

#include "engine/claims.h"
#include "engine/solve/fixed_launch.h"

namespace cudalint {

class SizeRelations {
public:
  SizeRelations(Terms &terms, const Run &run)
      : terms(terms), trace(run.trace), launch(run.launch) {}

  /// For an access that overruns. `inputs` are those of its object's size, and get the others that
  /// the witness then takes.
  Claim claim(FixedLaunch &fixed, const Step &step, const Variables &allOfReach, Variables &inputs);

private:
  /// `reach`, with each input that is known to equal one of `size` replaced by that.
  Variables inTermsOf(llvm::ArrayRef<Term> size, const Variables &reach);
  /// Whether a check works a size out from the other inputs, as in `scales.size(0) == width / 2`.
  bool isDefinedBy(llvm::ArrayRef<Term> size, llvm::ArrayRef<Term> reach);
  /// A launcher that compares two sizes, or one with a capacity, has said how they relate, so all
  /// that it lets through counts.
  bool areCompared(llvm::ArrayRef<Term> reach, llvm::ArrayRef<Term> size, const Object &object);
  /// The flags under which the host gives the object, or checks that it has, a fixed size.
  Variables flagsThatFixSize(FixedLaunch &fixed, const Object &object);

  Terms &terms;
  const Trace &trace;
  const Launch &launch;
  std::optional<llvm::SmallVector<Term, 2>> equalities; ///< Between inputs, once they are needed.
};

} // namespace cudalint
