#include "engine/threads/loaded_data.h"

#include "analysis/trace/guards.h"
#include "analysis/trace/warp_results.h"
#include "engine/solve/scenario.h"

#include <llvm/ADT/Sequence.h>

namespace cudalint {
namespace {

using Tests = llvm::SmallVector<Term, 4>;

Tests dataTests(Term when, bool varyByThread) {
  return testsIn(when, [&](Term part) {
    return part->has(OnData) && part->has(OnThread | OnExchange) == varyByThread;
  });
}

/// A test of a thread's number against data that all threads share, such as a loaded length.
bool isLoadedBound(Term test) {
  Variables loaded;
  collectVariables(test, OnData, loaded);
  return test->isInequality() && !anyHas(loaded, OnThread | OnExchange);
}

/// Tries a few values for each loaded one.
bool holdsForSomeData(Term condition) {
  constexpr std::array<Int, 3> sampleValues{0, 1, 4096};
  constexpr size_t mostLoaded = 5;
  Variables loaded;
  collectVariables(condition, OnData, loaded);
  size_t combinations = loaded.size() > mostLoaded ? 0 : 1;
  for (size_t index = 0; index < loaded.size(); ++index)
    combinations *= sampleValues.size();
  return llvm::any_of(llvm::seq(combinations), [&](size_t combination) {
    llvm::SmallDenseMap<Term, Int> values;
    for (const Term variable : loaded) {
      values[variable] = sampleValues[combination % sampleValues.size()];
      combination /= sampleValues.size();
    }
    return evaluate(condition, [&](Term leaf) -> std::optional<Int> {
             return values.contains(leaf) ? std::optional(values[leaf]) : std::nullopt;
           }) == 1;
  });
}

/// Data may single out one thread, or make the two sides exclude each other.
bool areTestsHarmless(const Party &first, const Tests &firstOwn, const Party &second,
                      const Tests &secondOwn, bool isShared) {
  if (!isShared &&
      (first.step.writes() ? !firstOwn.empty() && first.step.kind != Step::Kind::Atomic
                           : !secondOwn.empty() && second.step.kind != Step::Kind::Atomic))
    return false;
  return firstOwn.empty() || secondOwn.empty();
}

Term withZeroFor(Terms &terms, Term offset, llvm::ArrayRef<Term> loaded) {
  Substitution zero(terms);
  for (const Term value : loaded)
    if (!value->isRealVariable())
      zero.set(value, terms.number(0));
  return zero(offset);
}

} // namespace

bool isLoadedBy(const Step &read, Term value) {
  return value->isVariable() && value->operands.size() == 1 && (*value)[0] == read.offset &&
         (value->value & UINT32_MAX) == read.object->id;
}

bool isLeftUnused(llvm::ArrayRef<Step> steps, const Step &read,
                  llvm::function_ref<Term(Term)> forThread) {
  // A loop may carry the value on, in a variable that is then unknown.
  if (read.kind != Step::Kind::Read || read.when->has(OnCounter))
    return false;
  const auto holdsIt = [&](Term term) {
    bool found = false;
    if (term)
      forEachSubterm(term, OnData, [&](Term part) { found |= isLoadedBy(read, part); });
    return found;
  };
  // What a real number or an unknown result was made from is not recorded.
  const auto mayHideIt = [](const Step &step) {
    bool isUntraced = step.writes() && (!step.value || !step.type->isInteger());
    for (const Term term : {step.value, step.offset, step.when})
      if (term)
        forEachSubterm(term, OnData, [&](Term part) {
          isUntraced |= part->isVariable() && (part->operands.empty() || part->isRealVariable());
        });
    return isUntraced || step.kind == Step::Kind::Unresolved;
  };
  const auto keepsThreadOut = [&](Term test) {
    return !test->has(OnData | OnCounter) && forThread(test)->isFalse();
  };
  bool isUsed = false;
  for (const Step &step : llvm::make_range(&read + 1, steps.end())) {
    const bool uses = holdsIt(step.value) || holdsIt(step.offset) || holdsIt(step.when);
    if ((uses || mayHideIt(step)) && llvm::none_of(conjuncts(step.when), keepsThreadOut))
      return false;
    isUsed |= uses;
  }
  return isUsed;
}

int sideOfSharedBound(Term test, Term thread, Int width) {
  if (!test->isInequality() || !test->has(OnData) || test->has(OnExchange) || thread->isConstant())
    return 0;
  const Int slope = coefficientOf((*test)[0], thread);
  if (slope == 0 || llvm::any_of((*test)[0]->operands, [](Term part) {
        return part->has(OnData) && part->has(OnThreadX);
      }))
    return 0;
  // A count that is rounded up to whole rows lets all of a row in, or none.
  const Int edge = test->value + (test->kind == Kind::AtMost ? 1 : 0) - (slope < 0 ? 1 : 0);
  if (edge % width == 0 && llvm::all_of(summandsOf((*test)[0]), [&](Term part) {
        return part == thread || coefficientOf((*test)[0], part) % width == 0;
      }))
    return 0;
  return (slope > 0) == (test->kind == Kind::AtMost) ? -1 : 1;
}

bool isPickedByData(Term offset) {
  bool isLoaded = !offset->has(OnExchange);
  forEachSubterm(offset, OnData | OnThread, [&](Term part) {
    // A thread's own number in the index may be what gives it a row to itself.
    isLoaded &=
        part->role != Role::Thread &&
        (part->kind != Kind::Opaque || part->role != Role::Data || part->has(OnCoordinates));
  });
  return isLoaded && llvm::any_of(summandsOf(offset), [](Term part) {
           return part->has(OnData) && part->has(OnThread);
         });
}

bool isShiftedByData(Term offset) {
  return !offset->has(OnExchange | OnHost) && llvm::all_of(summandsOf(offset), [](Term part) {
    return !part->has(OnData) || part->kind == Kind::Opaque ||
           (part->kind == Kind::Wrap && magnitude(part->value) >= 32 &&
            isShiftedByData((*part)[0]));
  });
}

bool isUniformLookup(Term offset) {
  return isShiftedByData(offset) && !offset->has(OnThread) &&
         llvm::all_of(summandsOf(offset), [](Term part) { return part->has(OnData); });
}

Term knownPartOf(Terms &terms, Term offset) {
  Term known = offset;
  for (const Term part : summandsOf(offset))
    if (part->has(OnData))
      known = terms.linear({known, part}, {1, -coefficientOf(offset, part)}, 0);
  return known;
}

Term withZeroData(Terms &terms, Term offset) {
  Variables loaded;
  collectVariables(offset, OnData, loaded);
  llvm::erase_if(loaded, [](Term value) { return !value->has(OnThread | OnExchange); });
  return withZeroFor(terms, offset, loaded);
}

Term walkFromZero(Terms &terms, Term offset, Term when) {
  if (!offset->has(OnCounter) || !offset->has(OnExchange) || offset->has(OnHost))
    return nullptr;
  Variables loaded;
  collectVariables(offset, OnData, loaded);
  const auto boundsLoop = [&](Term value) {
    return llvm::any_of(conjuncts(when),
                        [&](Term test) { return test->has(OnCounter) && mentions(test, value); });
  };
  // What lanes only pass around may be the number of their warp, which has a part to itself.
  if (!llvm::all_of(loaded, boundsLoop) ||
      llvm::all_of(loaded, [](Term value) { return value->has(OnExchange); }))
    return nullptr;
  const Term walked = withZeroFor(terms, offset, loaded);
  return walked->has(OnCounter) && !walked->has(OnData | OnThread) ? walked : nullptr;
}

bool takesOverrunOfPart(Terms &terms, const Step &first, const Step &second) {
  const auto arrayOf = [](const Step &step) {
    return step.place ? step.place.text().split('[').first : "";
  };
  const Int gap = terms.subtract(second.offset, first.offset)->constant().value_or(0);
  return gap != 0 && arrayOf(first) != arrayOf(second) &&
         llvm::any_of(conjuncts((gap > 0 ? first : second).when), [](Term test) {
           return test->has(OnThread) && test->has(OnHost | OnData) && isLoadedBound(test);
         });
}

Term testsOfWholeBlock(Terms &terms, llvm::ArrayRef<Step> steps, const Step &first,
                       const Step &second) {
  return terms.all(testsIn(first.when, [&](Term test) {
    const auto standsUnder = [&](const Step &step) {
      return llvm::is_contained(conjuncts(step.when), test);
    };
    return test->has(OnExchange) && !test->has(OnThread) && standsUnder(second) &&
           llvm::any_of(steps, [&](const Step &step) {
             return step.kind == Step::Kind::Barrier && standsUnder(step);
           });
  }));
}

Term votesOfWarp(Terms &terms, const Step &first, const Step &second) {
  return terms.all(testsIn(first.when, [&](Term test) {
    Variables tested;
    collectVariables(test, OnData, tested);
    return !tested.empty() && !test->has(OnThread) &&
           llvm::all_of(tested, [](Term value) { return is(WarpResult::Vote, value); }) &&
           llvm::is_contained(conjuncts(second.when), test);
  }));
}

bool canBothHappen(Terms &terms, const Party &first, const Party &second, bool isShared) {
  const Tests firstShared = dataTests(first.when, false);
  const Tests secondShared = dataTests(second.when, false);
  // Different tests of the same data may exclude each other. Two loops' bounds are taken not to.
  const auto follow = [](const Tests &weaker, const Tests &stronger) {
    // What a loop's own test reads, it reads if that passed before or is the first.
    return llvm::all_of(weaker, [&](Term test) {
      return llvm::is_contained(stronger, test) ||
             llvm::any_of(alternativesOf(test),
                          [&](Term way) { return llvm::is_contained(stronger, way); });
    });
  };
  const bool areNested = follow(firstShared, secondShared) || follow(secondShared, firstShared);
  if (!areNested &&
      (!isShared || terms.both(terms.all(firstShared), terms.all(secondShared))->isFalse() ||
       llvm::any_of(llvm::concat<const Term>(firstShared, secondShared),
                    [](Term test) { return !test->has(OnCounter); })))
    return false;
  Tests firstOwn = dataTests(first.when, true);
  Tests secondOwn = dataTests(second.when, true);
  // Where each thread tests an element of its own, any number of them may come to one counter.
  if (first.step.place == second.step.place && first.step.stack == second.step.stack &&
      (first.step.isUpdate || second.step.isUpdate) && !first.step.offset->has(OnCoordinates) &&
      llvm::all_of(firstOwn,
                   [](Term test) { return test->isComparison() && isPickedByData((*test)[0]); }))
    return true;
  if (areTestsHarmless(first, firstOwn, second, secondOwn, isShared))
    return true;
  Tests bounds;
  for (const auto &[party, own] : {std::pair(&first, &firstOwn), std::pair(&second, &secondOwn)}) {
    for (const Term test : conjuncts(party->when))
      if (test->has(OnData) && isLoadedBound(test))
        bounds.push_back(party->forThread(test));
    llvm::erase_if(*own, isLoadedBound);
  }
  return areTestsHarmless(first, firstOwn, second, secondOwn, isShared) &&
         holdsForSomeData(terms.all(bounds));
}

} // namespace cudalint
