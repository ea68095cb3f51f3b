// One failure, with numbers for all that its entry point is given.
#pragma once

#include "engine/solve/scenario.h"
#include "policy/evidence.h"

namespace cudalint {

/// A caller's tensor whose layout a kernel takes for granted.
struct TrustedTensor {
  const TensorUse *use = nullptr;
  bool isAlignment = false; ///< Otherwise it is taken to be contiguous.
};

class Situation {
public:
  Situation(Terms &terms, const Trace &trace, llvm::StringRef rule, const Evidence &evidence);

  Terms &terms;
  const Trace &trace;
  const Evidence &evidence;
  const Launch *launch;                       ///< Null for a fault of the host.
  const NarrowIndex *wrappingIndex = nullptr; ///< For an overflow in a kernel.
  TrustedTensor trusted;                      ///< For a finding about a layout.
  /// What the code asks of its inputs on the way to the fault, and of the path there.
  llvm::SmallVector<Term, 16> conditions;

  /// A witness has values only for what bears on its fault. This finds the others, such that
  /// `conditions` and `more` hold. If there are none, it changes nothing and returns false.
  bool complete(llvm::ArrayRef<Term> more, llvm::ArrayRef<Term> loose);

  /// Variables that are still open get an ordinary value.
  Term fixed(Term term);
  Int valueOf(Term term) { return term ? fixed(term)->constant().value_or(0) : 0; }
  bool happens(const Event &event) { return !fixed(event.when)->isFalse(); }
  bool hasValue(Term variable) const { return values.contains(variable); }
  /// Gives a variable the value from which each search starts.
  void prefer(Term variable, Int value);
  /// Whether the witness's value of `variable` matters to the fault itself.
  bool isPinned(Term variable) const { return pinned.contains(variable); }
  bool isConstrained(Term variable) const;

  llvm::ArrayRef<Term> arguments() const;
  /// The values that the host read at fixed places in `object`, by their offsets.
  const std::map<Int, Term> &cellsOf(const Object *object) const;
  /// The kernel's steps at the finding's place, or in the memory that the finding is about.
  std::vector<const Step *> faultySteps() const;
  /// Whether the finding is about the spare threads of a grid that is rounded up.
  bool lacksBound() const { return evidence.fails.has(Circumstance::Practice) && !trusted.use; }

private:
  Int ordinaryValue(Term variable) const;
  void set(Term variable, Int value);

  Scenario::Values values;
  std::optional<Scenario> scenario; ///< Of `values`, made anew when they change.
  llvm::DenseSet<Term> pinned;
  llvm::DenseSet<Term> preferred;
  std::map<const Object *, std::map<Int, Term>> cells;
};

} // namespace cudalint
