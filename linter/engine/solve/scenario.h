// With symbolic sizes a solver gives up on most questions; with numbers it settles them at once. So
// the host's variables are fixed first: to the source's own values, then to a few awkward sizes.
#pragma once

#include "analysis/terms/terms.h"
#include "engine/verdict.h"

#include <llvm/ADT/MapVector.h>

namespace cudalint {

using Variables = llvm::SmallVector<Term, 4>;

/// Values for the host's variables under which some event happens.
class Scenario {
public:
  using Values = llvm::MapVector<Term, Int>;

  Scenario(Terms &terms, Values values);

  Term operator()(Term term) { return fix(term); }
  std::optional<Int> valueOf(Term term) { return term ? fix(term)->constant() : std::nullopt; }
  /// `term` with only the count of `argv` and the host's loop counters fixed. What still depends on
  /// the host there depends on more than the source's own values.
  Term withSourceValues(Term term) { return fixSource(term); }
  Variables inputsOf(llvm::ArrayRef<Term> parts);
  const Values &values() const { return chosen; }
  /// Also replaces `variable`. Only before the first use.
  void alsoFix(Term variable, Term replacement) { fix.set(variable, replacement); }

private:
  Values chosen;
  Substitution fix;
  Substitution fixSource;
};

enum class Sample : uint8_t {
  Source,      ///< As few arguments as the program accepts.
  SourceAtEnd, ///< The same, in the last iteration of each loop.
  Awkward,     ///< Sizes that no block divides.
  Reversed, ///< Other awkward sizes, in the opposite order of size, and the last iteration of each
            ///< loop.
  Round,
  OtherMode, ///< Awkward sizes, and flags that lead into code which the other samples miss.
};

struct Question {
  const Trace *trace = nullptr;
  unsigned order = 0; ///< The facts stated before this event hold.
  Term goal = nullptr;
  llvm::SmallVector<Term, 8> subjects; ///< Terms whose variables need values too.
  Scenario::Values preferred;
  /// If set, its sizes grow evenly from the sample's until it is over `beyond`, and no further.
  Term growing = nullptr;
  Int beyond = 0;
};

/// What the searches in one trace leave for the next.
struct SearchHistory {
  llvm::DenseMap<Term, Int> bystanders; ///< Values that got past the program's checks.
  int64_t work = 0;
  bool ranOut = false; ///< The last search ended for want of budget.
};

/// A call of an entry point, in the trace of a caller in another file.
struct OutsideCall {
  const Trace *trace = nullptr;
  const Handover *handover = nullptr;
};

class Scenarios {
public:
  /// With `through`, it finds only values that this call can pass.
  explicit Scenarios(Terms &terms, OutsideCall through = {}) : terms(terms), through(through) {}

  /// Ordinary values under which the goal and the facts hold, if a local search finds any.
  std::optional<Scenario> find(const Question &question, Sample sample);
  /// Whether `when` can hold at `order`, with the source's own values if possible.
  std::optional<Scenario> canHappen(const Trace &trace, unsigned order, Term when);
  /// What it means that the last search in `trace` found nothing.
  Verdict whyNotFound(const Trace &trace, Place place);

  /// Of all searches so far, in values computed.
  int64_t work() const { return total; }

  Terms &terms;
  /// Why the question at hand was not searched to its end. Whatever gives up sets it.
  Reason shortfall = Reason::None;

private:
  OutsideCall through;
  int64_t total = 0;
  llvm::DenseMap<const Trace *, SearchHistory> histories;
};

/// The samples that may differ for a question, the source's own first.
llvm::SmallVector<Sample, 5> samplesFor(Terms &terms, const Question &question);

/// How many of the host's variables are multiplied together at most, not counting `constants`.
size_t degreeOf(Term value, llvm::ArrayRef<Term> constants = {});

bool isSubset(llvm::ArrayRef<Term> part, llvm::ArrayRef<Term> whole);
bool anyHas(llvm::ArrayRef<Term> variables, unsigned traits);

} // namespace cudalint
