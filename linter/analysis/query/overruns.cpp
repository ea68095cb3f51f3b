#include "analysis/query/overruns.h"

#include "analysis/analysis.h"

#include <map>

namespace cudalint {
namespace {

using Verdict = Answer::Verdict;

/// The conjuncts of a step's condition that tell threads or turns apart.
llvm::SmallVector<Term, 4> guardsOf(const Step &step) {
  return llvm::SmallVector<Term, 4>(llvm::make_filter_range(conjuncts(step.when), [&](Term part) {
    return part->has(step.offset->traits & OnCoordinates);
  }));
}

/// The offset for data that fills each mask on it. A mask says which values the code expects,
/// unless it only takes a whole byte or more out of a word.
Term withFullMasks(Terms &terms, const Step &step) {
  Substitution full(terms);
  forEachSubterm(step.offset, OnData, [&](Term part) {
    Variables data;
    collectVariables(part, OnData, data);
    if (part->kind == Kind::Remainder && (*part)[1]->isConstant() && (*part)[1]->value <= 128 &&
        !part->has(OnExchange) && data.size() == 1 && (*part)[0]->range.high >= part->range.high &&
        !mentions(step.when, data[0]))
      full.set(part, terms.number(part->range.high));
  });
  return full(step.offset);
}

class Checker {
public:
  explicit Checker(Analysis &analysis) : analysis(analysis), terms(analysis.terms()) {}

  std::vector<Overrun> overruns;
  /// For each access site, why it was not checked; empty if it was.
  std::map<Place, llvm::StringRef> sites;

  void check(const Trace &trace, const Launch &launch) {
    const llvm::MutableArrayRef<FixedLaunch> trials = analysis.trials(trace, launch);
    std::map<std::tuple<const Object *, Term, Term, uint64_t>, llvm::StringRef> done;
    for (const Step &step : launch.run->steps) {
      if (!step.isAccess())
        continue;
      const auto [outcome, isNew] =
          done.try_emplace({step.object, step.offset, step.when, step.type->size});
      if (isNew)
        outcome->second = check(launch, trials, step);
      if (const auto [site, isFirst] = sites.try_emplace(step.place, outcome->second);
          !isFirst && outcome->second.empty())
        site->second = "";
    }
  }

private:
  Term leaves(FixedLaunch &fixed, const Step &step, Int size) {
    const Term offset = fixed(step.offset);
    return terms.either(terms.compare(Kind::AtLeast, offset, size - step.bytes() + 1),
                        terms.compare(Kind::AtMost, offset, -1));
  }

  Answer ask(FixedLaunch &fixed, const Step &step, Term goal) {
    const Term when = fixed(step.when);
    // A thread's own arrays are often filled and emptied as the data says.
    const Term sure = step.object->space == Space::Local ? withDataTests(terms, when, false)
                                                         : asEvidence(terms, when);
    Answer answer{Verdict::Impossible};
    for (const Term side : alternativesOf(goal)) {
      Answer part = analysis.solver().solve(terms.both(side->has(OnData) ? when : sure, side));
      if (part)
        return part;
      if (part.verdict == Verdict::Unknown)
        answer.verdict = Verdict::Unknown;
    }
    return answer;
  }

  bool isUnbounded(FixedLaunch &fixed, const Step &step, const Overrun &overrun) {
    const Term offset = fixed(step.offset);
    if (!step.object->isGlobalMemory() || !offset->has(OnThread | OnBlock) ||
        overrun.offset < overrun.size)
      return false;
    const bool isShifted = offset->kind == Kind::Sum && offset->value != 0;
    const bool goesFurther = static_cast<bool>(
        ask(fixed, step, terms.compare(Kind::AtLeast, offset, overrun.offset + step.bytes())));
    unsigned guarded = 0;
    if (!fixed(step.when)->isTrue() || !step.when->has(OnHost))
      guarded = step.when->traits;
    const unsigned axes = offset->traits & OnBlock;
    if ((axes & ~guarded) != 0 || (guarded & OnThread) == 0)
      return !isShifted || (goesFurther && fixed.launch->grid[0]->shape != Shape::Plain &&
                            offset->value < overrun.size / 2 && !hasNeighbour(fixed, step));
    // A guard that lets many threads of a line through is against the wrong size.
    return goesFurther && !isShifted && axes == OnBlockX && !offset->has(OnCounter) &&
           coefficientOf(offset, fixed(fixed.launch->run->threadIdx[0])) == step.bytes();
  }

  /// Whether the kernel reads the same object a constant distance away, as a stencil does.
  bool hasNeighbour(FixedLaunch &fixed, const Step &step) {
    return llvm::any_of(fixed.launch->run->steps, [&](const Step &other) {
      return other.isAccess() && other.object == step.object && other.offset != step.offset &&
             terms.subtract(fixed(other.offset), fixed(step.offset))->isConstant();
    });
  }

  llvm::StringRef check(const Launch &launch, llvm::MutableArrayRef<FixedLaunch> trials,
                        const Step &step) {
    if (launch.isImagined && !(step.object && step.object->size))
      return "nothing launches the kernel";
    if (!step.object)
      return "the pointer was loaded from memory";
    if (!step.object->size)
      return step.object->isOutside ? "the buffer comes from code that is not followed"
                                    : "the buffer's size is unknown";
    if (trials.empty())
      return "no sizes were found that reach the launch";
    std::optional<Overrun> found;
    Claim claim = Claim::No;
    bool isSettled = false;
    bool isSometimesInside = false;
    for (FixedLaunch &fixed : trials) {
      const std::optional<Int> size = fixed.scenario.valueOf(step.object->size);
      const Answer answer = size ? ask(fixed, step, leaves(fixed, step, *size)) : Answer{};
      isSettled |= answer.verdict != Verdict::Unknown;
      isSometimesInside |= !answer && fixed.trial != Trial::Round;
      if (!answer || claim == Claim::Yes)
        continue;
      Overrun overrun{&fixed,
                      &step,
                      fixed.threadIn(answer),
                      answer.valueOf(fixed(step.offset)).value_or(0),
                      *size,
                      fixed.scenario.inputsOf({step.object->size})};
      const Variables reach = reachInputs(fixed, step);
      const Claim strength = claimAbout(reach, overrun.inputs);
      if (strength <= claim || (launch.isImagined && step.offset->has(OnThread | OnBlock)) ||
          wrapsInt(fixed, step, answer) || (!overrun.inputs.empty() && misalignsRows(fixed, step)))
        continue;
      overrun.isUnbounded = isUnbounded(fixed, step, overrun);
      // Another size of block might fit, so one that is an input is part of the witness.
      if (overrun.inputs.empty() && step.offset->has(OnThread) && step.object->isGlobalMemory())
        overrun.inputs = fixed.scenario.inputsOf(launch.block);
      found = std::move(overrun);
      claim = strength;
    }
    if (found && (claim == Claim::Yes || !isSometimesInside))
      overruns.push_back(std::move(*found));
    if (isSettled)
      return "";
    if (step.offset->has(OnData) && step.object->space == Space::Shared && !launch.isImagined)
      checkMasks(trials.front(), step);
    return step.offset->has(OnData) ? "the index depends on data"
                                    : "the index is too hard to solve";
  }

  void checkMasks(FixedLaunch &fixed, const Step &step) {
    const Term offset = withFullMasks(terms, step);
    const std::optional<Int> size = fixed.scenario.valueOf(step.object->size);
    if (!size || offset->has(OnData) ||
        !fixed.scenario.inputsOf({offset, step.object->size, fixed.launch->block[0]}).empty())
      return;
    const Answer answer = analysis.solver().solve(terms.both(
        asEvidence(terms, fixed(step.when)), terms.compare(Kind::AtLeast, fixed(offset), *size)));
    if (answer)
      overruns.push_back({.fixed = &fixed,
                          .step = &step,
                          .thread = fixed.threadIn(answer),
                          .offset = answer.valueOf(fixed(offset)).value_or(0),
                          .size = *size,
                          .needsData = true});
  }

  /// An input that leaves vectors misaligned fails at once, so the program does not accept it.
  bool misalignsRows(FixedLaunch &fixed, const Step &overrunning) {
    return llvm::any_of(fixed.launch->run->steps, [&](const Step &step) {
      return step.isAccess() && step.type->isAggregate() && step.type->alignment > 1 &&
             step.type->size == overrunning.type->size && step.offset->has(OnHost) &&
             !step.offset->has(OnData) && step.object &&
             step.object->alignment >= step.type->alignment &&
             ask(fixed, step,
                 terms.isNonZero(
                     terms.remainder(fixed(step.offset), terms.number(step.type->alignment))));
    });
  }

  /// Past the range of `int` the analysis no longer computes what the GPU does.
  static bool wrapsInt(FixedLaunch &fixed, const Step &step, const Answer &answer) {
    return llvm::any_of(fixed.launch->run->narrowIndexes, [&](const NarrowIndex &narrow) {
      return narrow.object == step.object && narrow.order < step.order &&
             answer.valueOf(fixed(narrow.value)).value_or(0) >
                 Range::ofType(32, narrow.type->isSigned).high;
    });
  }

  Analysis &analysis;
  Terms &terms;
};

} // namespace

Variables reachInputs(FixedLaunch &fixed, const Step &step) {
  const Launch &launch = *fixed.launch;
  llvm::SmallVector<Term, 8> parts = {step.offset};
  unsigned guarded = 0;
  for (const Term guard : guardsOf(step)) {
    parts.push_back(guard);
    guarded |= guard->traits;
  }
  Variables inputs = fixed.scenario.inputsOf(parts);
  // In a guarded kernel the launch's shape only shares out the work.
  const bool isGuarded =
      (step.offset->traits & OnBlock & ~guarded) == 0 && (guarded & OnThread) != 0;
  const bool isGlobal = step.object && step.object->isGlobalMemory();
  for (unsigned axis = 0; axis < 3; ++axis)
    for (const Term extent : {launch.block[axis], launch.grid[axis]}) {
      const bool isBlock = extent == launch.block[axis];
      const Variables shape = fixed.scenario.inputsOf({extent});
      const bool isFreeChoice = shape.size() == 1 && !shape[0]->has(OnCarried) &&
                                (isBlock ? isGlobal && step.offset->has(onBlockAxis(axis))
                                         : isGuarded && step.offset->has(OnCounter));
      if (isFreeChoice &&
          !(step.object &&
            llvm::is_contained(fixed.scenario.inputsOf({step.object->size}), shape[0])))
        llvm::erase(inputs, shape[0]);
      else if (step.offset->has(isBlock ? onThreadAxis(axis) : onBlockAxis(axis)) &&
               !(isGuarded && isGlobal))
        for (const Term variable : shape)
          if (!llvm::is_contained(inputs, variable) &&
              (isBlock ||
               !llvm::is_contained(fixed.scenario.inputsOf({launch.block[axis]}), variable)))
            inputs.push_back(variable);
    }
  return inputs;
}

Claim claimAbout(llvm::ArrayRef<Term> reach, llvm::ArrayRef<Term> size) {
  if (!isSubset(reach, size))
    return Claim::No;
  const bool isSameSet = reach.size() == size.size();
  // Whatever one unknown number is, sizes made from it alone relate as they do in the trials.
  if (anyHas(size, OnGuess))
    return isSameSet &&
                   llvm::count_if(size, [](Term variable) { return variable->has(OnCarried); }) <= 1
               ? Claim::IfEveryTrialAgrees
               : Claim::No;
  if (isSameSet)
    return Claim::Yes;
  return reach.empty() ? Claim::No : Claim::IfEveryTrialAgrees;
}

std::vector<Overrun> findOverruns(Analysis &analysis, Coverage &coverage) {
  Checker checker(analysis);
  analysis.forEachRun(
      [&](const Trace &trace, const Launch &launch) { checker.check(trace, launch); });
  for (const auto &[place, reason] : checker.sites)
    ++(reason.empty() ? coverage.accessesChecked : coverage.accessesUnchecked[reason.str()]);
  return std::move(checker.overruns);
}

} // namespace cudalint
