// Which values of the host's variables a launch is tried with.
#include "analysis/limits.h"
#include "analysis/terms/rounding.h"
#include "analysis/trace/events.h"
#include "analysis/trace/guards.h"
#include "engine/evidence.h"
#include "engine/solve/fixed_launch.h"
#include "engine/solve/starting_values.h"
#include "engine/witnesses.h"
#include "model/walk.h"

#include <llvm/ADT/SetVector.h>

namespace cudalint {
namespace {

bool isLoopWithBarrier(const KernelRun &run, const Step &loop) {
  const Step *end = run.steps.data() + loop.loopEnd;
  return loop.kind == Step::Kind::LoopBegin && &loop < end &&
         std::any_of(&loop, end, [](const Step &step) { return step.kind == Step::Kind::Barrier; });
}

Term goesRoundTwice(Terms &terms, const Step &loop) {
  return withDataTests(
      terms, atOrigin(terms, substitute(terms, loop.when, loop.value, terms.number(1))), true);
}

/// Sizes that leave a ragged last block, and under which the loops that hold barriers go round
/// twice, as most races need.
std::optional<Scenario> mostAwkward(Scenarios &scenarios, Question question, const KernelRun &run) {
  Terms &terms = scenarios.terms;
  const Term launched = question.goal;
  for (const Term blocks : run.grid)
    if (const std::optional<Rounding> rounding = roundingOf(terms, blocks);
        rounding && rounding->size->has(OnHost) && !rounding->divisor->is(1))
      question.goal = terms.both(
          question.goal,
          terms.both(dividesExactly(terms, rounding->size),
                     terms.isNonZero(terms.remainder(rounding->size, rounding->divisor))));
  for (const Step &loop : run.steps)
    if (loop.when->has(OnHost) && isLoopWithBarrier(run, loop))
      question.goal = terms.both(question.goal, goesRoundTwice(terms, loop));
  if (question.goal == launched)
    return std::nullopt;
  // It is the data that should be awkward, not the block.
  for (const auto &[variable, value] : question.preferred)
    question.goal = terms.both(question.goal, terms.compare(Kind::Equals, variable, value));
  // Three blocks have a first, a middle and a last.
  Question several = question;
  for (const Term blocks : run.grid)
    if (const std::optional<Rounding> rounding = roundingOf(terms, blocks);
        rounding && rounding->size->has(OnHost)) {
      several.goal = terms.both(several.goal, terms.compare(Kind::AtLeast, blocks, 3));
      // One grid for two jobs has several blocks for each.
      for (const Term size :
           rounding->size->kind == Kind::Max ? rounding->size->operands : llvm::ArrayRef<Term>())
        if (size->has(OnHost))
          several.goal = terms.both(several.goal, terms.less(rounding->divisor, size));
    }
  std::optional<Scenario> scenario = scenarios.find(several, Sample::Awkward);
  return scenario || several.goal == question.goal ? std::move(scenario)
                                                   : scenarios.find(question, Sample::Awkward);
}

/// The part of a step's condition that is the same for the whole grid.
Term modeOf(Terms &terms, const Step &step) {
  return terms.all(
      testsIn(step.when, [](Term test) { return !test->has(OnCoordinates | OnData | OnCarried); }));
}

/// That a barrier's test of an input lets in the first thread of block 0 and not its last. Null if
/// no such test guards one.
Term splitsFirstBlock(Terms &terms, const KernelRun &run) {
  for (const Step &step : run.steps)
    for (const Term test :
         step.kind == Step::Kind::Barrier ? conjuncts(step.when) : llvm::ArrayRef<Term>()) {
      if (!test->isComparison() || !test->has(OnThreadX) || !test->has(OnHost) ||
          test->has(OnData | OnCounter))
        continue;
      const auto forThread = [&](Term thread) {
        return withDataTests(
            terms, atOrigin(terms, substitute(terms, step.when, run.threadIdx[0], thread)), true);
      };
      return terms.both(forThread(terms.number(0)),
                        terms.negate(forThread(terms.add(run.block[0], -1))));
    }
  return nullptr;
}

/// That the first thread goes round a loop with a barrier twice, and the block's last does not.
/// Null if no such loop tells them apart.
Term splitsSecondRound(Terms &terms, const KernelRun &run) {
  for (const Step &loop : run.steps) {
    const auto countsByThread = [&](Term test) {
      return test->has(OnThreadX) && test->has(OnHost) && mentions(test, loop.value);
    };
    if (!isLoopWithBarrier(run, loop) || llvm::none_of(conjuncts(loop.when), countsByThread))
      continue;
    Step ofLast = loop;
    ofLast.when = substitute(terms, loop.when, run.threadIdx[0], terms.add(run.block[0], -1));
    return terms.both(goesRoundTwice(terms, loop), terms.negate(goesRoundTwice(terms, ofLast)));
  }
  return nullptr;
}

/// That a count, of which each thread fills one slot of shared memory, is more than the block.
/// Null if there is no such count.
Term outgrowsBlock(Terms &terms, const KernelRun &run) {
  const Term thread = run.threadIdx[0];
  for (const Step &step : run.steps)
    if (writesShared(step) && run.block[0]->isConstant() && !thread->isConstant())
      for (const Term test : conjuncts(step.when))
        if (test->isInequality() && test->has(OnHost) &&
            (test->traits & (OnCoordinates | OnData)) == OnThreadX &&
            coefficientOf((*test)[0], thread) == (test->kind == Kind::AtMost ? 1 : -1))
          return substitute(terms, test, thread, run.block[0]);
  return nullptr;
}

/// That the second block passes the guard of a read of what the kernel wrote before a barrier,
/// which orders only one block. Null if there is no such read.
Term readsBackInSecondBlock(Terms &terms, const KernelRun &run) {
  llvm::SmallPtrSet<const Object *, 4> written, published;
  for (const Step &step : run.steps)
    if (step.kind == Step::Kind::Barrier)
      published = written;
    else if (isGlobalAccess(step) && step.writes())
      written.insert(step.object);
    else if (isGlobalAccess(step) && published.contains(step.object) && step.when->has(OnHost) &&
             step.when->has(OnBlockX) && !step.offset->has(OnBlockX))
      return withDataTests(
          terms, atOrigin(terms, substitute(terms, step.when, run.blockIdx[0], terms.number(1))),
          true);
  return nullptr;
}

/// The input by which two accesses to one buffer lie apart, as in `a[i]` and `a[i - lag]`, if the
/// host compares it with another size and so has let through what it means to. Otherwise null.
Term checkedShiftBetween(Terms &terms, const Trace &trace, const Launch &launch, const Step &first,
                         const Step &second) {
  const Term distance = terms.subtract(first.offset, second.offset);
  const llvm::ArrayRef<Term> parts = summandsOf(distance);
  if (parts.size() != 1 || parts[0]->role != Role::Input ||
      magnitude(coefficientOf(distance, parts[0])) != first.bytes())
    return nullptr;
  const auto boundsIt = [&](Term test) {
    return test->isInequality() && terms.hostVariables(test).size() == 2 &&
           coefficientOf((*test)[0], parts[0]) == (test->kind == Kind::AtMost ? 1 : -1);
  };
  return llvm::any_of(checksBefore(trace, launch), boundsIt) ? parts[0] : nullptr;
}

Term checkedShiftOf(Terms &terms, const Trace &trace, const Launch &launch) {
  const llvm::ArrayRef<Step> steps = launch.run->steps;
  llvm::SmallDenseMap<const Object *, const Step *> firstWrites;
  for (const Step &step : steps)
    if (step.kind == Step::Kind::Write && step.object)
      firstWrites.try_emplace(step.object, &step);
  for (const Step &read : steps)
    if (const Step *write =
            read.kind == Step::Kind::Read ? firstWrites.lookup(read.object) : nullptr;
        write && read.offset->has(OnHost) && read.offset != write->offset)
      if (const Term shift = checkedShiftBetween(terms, trace, launch, read, *write))
        return shift;
  return nullptr;
}

/// That an input which leads into an array of fixed size is as large as the host lets it be. Null
/// if there is no such input.
Term fillsCapacity(Terms &terms, const Trace &trace, const Launch &launch) {
  llvm::SmallPtrSet<Term, 8> seen;
  for (const Step &step : launch.run->steps) {
    if (!step.isAccess() || !step.object || !step.object->variable || !step.object->size ||
        !step.object->size->isConstant() || !step.offset->has(OnCounter | OnHost))
      continue;
    for (const Term test :
         llvm::concat<const Term>(llvm::ArrayRef(step.offset), conjuncts(step.when)))
      if (test->has(step.offset->traits & (OnCounter | OnHost)) &&
          terms.hostVariables(test).size() == 1)
        if (const Term input = terms.hostVariables(test)[0]; seen.insert(input).second)
          if (const std::optional<Int> most = capacityFor(trace, launch, input))
            return terms.compare(Kind::Equals, input, *most);
  }
  return nullptr;
}

void addSample(Scenarios &scenarios, Question question, Term goal, const Launch &launch,
               std::vector<FixedLaunch> &fixed) {
  question.goal = scenarios.terms.both(question.goal, goal);
  if (std::optional<FixedLaunch> made = findLaunch(scenarios, launch, question, Sample::Awkward)) {
    made->sample = Sample::OtherMode;
    fixed.push_back(std::move(*made));
  }
}

/// Most races in shared memory take a second warp, and small sizes may make a block of one.
void addSampleOfWarps(Scenarios &scenarios, Question question, const Launch &launch, Int warps,
                      std::vector<FixedLaunch> &fixed) {
  const Int threads = warps * lanesPerWarp;
  constexpr Int sideOfSquare = 16;
  Terms &terms = scenarios.terms;
  const bool isSquare = launch.block[0] == launch.block[1];
  for (const Term size : terms.hostVariables(launch.block[0]))
    if (isSize(size))
      question.preferred[size] = isSquare ? sideOfSquare : threads;
  addSample(scenarios, question,
            terms.compare(Kind::AtLeast, launch.block[0], isSquare ? sideOfSquare : threads / 2),
            launch, fixed);
}

/// A block that follows the size of the data is also tried with a ragged one, and at its largest.
void addSamplesOfBlock(Scenarios &scenarios, const Question &question, const Launch &launch,
                       std::vector<FixedLaunch> &fixed) {
  Terms &terms = scenarios.terms;
  const auto dependsOnBlock = [](const Step &step) {
    return step.kind == Step::Kind::Warp || writesShared(step);
  };
  const Term size = llvm::any_of(launch.run->steps, dependsOnBlock)
                        ? sizeThatShapesBlock(terms, launch)
                        : nullptr;
  if (!size)
    return;
  for (const Int value : {100, 8192}) {
    const Int threads =
        substitute(terms, launch.block[0], size, terms.number(value))->constant().value_or(0);
    // Only some samples are played thread by thread.
    const auto isLike = [&](const FixedLaunch &sample) {
      return sample.block[0] == threads &&
             (&sample == &fixed.front() || sample.sample == Sample::Awkward);
    };
    Question resized = question;
    resized.preferred[size] = value;
    if (threads <= mostThreadsPerBlock && llvm::none_of(fixed, isLike))
      addSample(scenarios, resized, terms.compare(Kind::Equals, launch.block[0], threads), launch,
                fixed);
  }
  const Term isRagged =
      terms.isNonZero(terms.remainder(launch.block[0], terms.number(lanesPerWarp)));
  if (!isRagged->isFalse() && worksInWarps(*launch.run) &&
      llvm::none_of(fixed, [&](FixedLaunch &sample) { return sample(isRagged)->isTrue(); }))
    addSample(scenarios, question, isRagged, launch, fixed);
}

/// Whether warps reduce in a loop whose rounds a block of any size decides. With few warps, only
/// the first is left after one round.
bool reducesInRounds(const KernelRun &run) {
  const Term threads = unwrapped(run.block[0]);
  return threads->isVariable() &&
         llvm::any_of(run.steps,
                      [&](const Step &step) {
                        return step.kind == Step::Kind::Warp && step.when->has(OnCounter) &&
                               !step.when->has(OnBlock) && mentions(step.when, threads);
                      }) &&
         llvm::any_of(run.steps, writesShared);
}

/// Sizes that the host bounds together, as in `p + s * P <= 5`, must all start small: no change of
/// one alone meets the bound. Returns whether there are any.
bool startJointSizesSmall(Terms &terms, const Launch &launch, Question &question) {
  const size_t before = question.preferred.size();
  for (const Term test : checksBefore(*question.trace, launch))
    if (test->kind == Kind::AtMost && test->value > 0 && terms.hostVariables(test).size() > 1)
      for (const Term size : llvm::make_filter_range(terms.hostVariables(test), isSize))
        question.preferred.try_emplace(size, 1);
  return question.preferred.size() > before;
}

bool mayBeOfSeveralThreads(Term offset) {
  return llvm::all_of(summandsOf(offset), [](Term part) {
    return !part->has(OnThreadX) || unwrapped(part)->kind == Kind::Quotient ||
           unwrapped(part)->kind == Kind::Remainder;
  });
}

/// Adds samples for the code that flags, or optional pointers, keep the others out of.
void addOtherModes(Scenarios &scenarios, const Question &launched, const Launch &launch,
                   std::vector<FixedLaunch> &fixed) {
  constexpr unsigned mostSearches = 4;
  Terms &terms = scenarios.terms;
  llvm::SmallPtrSet<Term, 8> seen;
  unsigned searches = 0;
  const bool hasBarrier = llvm::any_of(
      launch.run->steps, [](const Step &step) { return step.kind == Step::Kind::Barrier; });
  for (const Step &step : launch.run->steps) {
    const bool isCheckable =
        step.kind == Step::Kind::Barrier ||
        (step.kind == Step::Kind::Leave && hasBarrier && step.when->has(OnThread)) ||
        (step.isAccess() && step.object &&
         (step.object->size ||
          (step.isUpdate && step.kind == Step::Kind::Write && mayBeOfSeveralThreads(step.offset))));
    const Term mode = isCheckable && step.when->has(OnHost) ? modeOf(terms, step) : nullptr;
    if (!mode || !seen.insert(mode).second ||
        llvm::any_of(fixed, [&](FixedLaunch &sample) { return !sample(mode)->isFalse(); }))
      continue;
    if (++searches > mostSearches) {
      scenarios.shortfall = Reason::SearchBudget;
      return;
    }
    addSample(scenarios, launched, mode, launch, fixed);
  }
}

/// A size that the host checks to be a multiple of another is twice that, as with grouped heads.
void addSampleOfMultiple(Scenarios &scenarios, Question question, const Launch &launch,
                         std::vector<FixedLaunch> &fixed) {
  Terms &terms = scenarios.terms;
  for (const Term test : checksBefore(*question.trace, launch)) {
    const Term rest = test->kind == Kind::Equals && test->value == 0 ? (*test)[0] : nullptr;
    if (!rest || rest->kind != Kind::Remainder || (*rest)[0]->role != Role::Input ||
        (*rest)[1]->role != Role::Input)
      continue;
    const Term differs = terms.less((*rest)[1], (*rest)[0]);
    if (llvm::any_of(fixed, [&](FixedLaunch &sample) { return sample(differs)->isTrue(); }))
      continue;
    question.preferred[(*rest)[0]] = 8;
    question.preferred[(*rest)[1]] = 4;
    return addSample(scenarios, question, differs, launch, fixed);
  }
}

bool testsPointers(const KernelRun &run) {
  llvm::SmallPtrSet<const Function *, 8> functions{run.kernel};
  for (const Step &step : run.steps)
    for (const CallSite *site = step.stack; site; site = site->caller)
      functions.insert(site->callee);
  return llvm::any_of(functions, [](const Function *function) {
    return anyNode(function->body, [](const Node &node) {
      return node.type && node.type->kind == Type::Kind::Bool && node.op != Op::Load &&
             node.op != Op::Store && !node.operands.empty() && node[0].type &&
             node[0].type->isPointer();
    });
  });
}

/// That a flag which decides the size of a buffer or of the grid is the other way than in every
/// sample so far. Null if there is no such flag.
Term turnsFlagOfSize(Terms &terms, const Trace &trace, const Launch &launch,
                     llvm::MutableArrayRef<FixedLaunch> fixed) {
  llvm::SmallSetVector<Term, 8> inputs;
  for (const Step &step : launch.run->steps)
    if (step.object && step.object->size && step.object->size->has(OnHost))
      inputs.insert_range(terms.hostVariables(step.object->size));
  const Variables sizes(inputs.getArrayRef());
  if (sizes.empty())
    return nullptr;
  const auto fixesSize = [&](Term way) {
    return way->kind == Kind::Equals && llvm::is_contained(sizes, unwrapped((*way)[0]));
  };
  for (const Term test : checksBefore(trace, launch))
    if (test->kind == Kind::Or && llvm::any_of(test->operands, fixesSize))
      inputs.insert_range(terms.hostVariables(test));
  for (const Term blocks : launch.grid)
    inputs.insert_range(terms.hostVariables(blocks));
  for (const Term flag : llvm::make_filter_range(inputs, isFlag))
    for (const Int value : {0, 1})
      if (llvm::none_of(
              fixed, [&](FixedLaunch &sample) { return sample.scenario.valueOf(flag) == value; }))
        if (const Term turned = terms.compare(Kind::Equals, flag, value);
            !terms.both(turned, launch.when)->isFalse())
          return turned;
  return nullptr;
}

} // namespace

std::optional<FixedLaunch> findLaunch(Scenarios &scenarios, const Launch &launch,
                                      const Question &question, Sample sample) {
  const std::optional<Scenario> scenario = scenarios.find(question, sample);
  return scenario ? FixedLaunch::make(scenarios.terms, launch, *scenario) : std::nullopt;
}

std::optional<FixedLaunch> fixUnreachedLaunch(Scenarios &scenarios, const Trace &trace,
                                              const Launch &launch) {
  Terms &terms = scenarios.terms;
  Launch anywhere = launch;
  anywhere.when = terms.truth(true);
  anywhere.order = 0;
  Question question = questionFor(terms, trace, anywhere);
  llvm::DenseSet<Term> used;
  for (const Term subject : question.subjects)
    used.insert_range(terms.hostVariables(subject));
  for (const Term test : conjuncts(launch.when))
    if (llvm::all_of(terms.hostVariables(test),
                     [&](Term variable) { return used.contains(variable); }))
      question.goal = terms.both(question.goal, test);
  if (const std::optional<Scenario> scenario = mostAwkward(scenarios, question, *launch.run))
    return FixedLaunch::make(terms, launch, *scenario);
  return findLaunch(scenarios, launch, question, Sample::Awkward);
}

std::optional<FixedLaunch> fixLaunchRepeating(Scenarios &scenarios, const Trace &trace,
                                              const FixedLaunch &sample, const Step &loop) {
  const Launch &launch = *sample.launch;
  Terms &terms = scenarios.terms;
  const Term repeats = goesRoundTwice(terms, loop);
  if (repeats->isFalse())
    return std::nullopt;
  Question question = questionFor(terms, trace, launch);
  question.goal = terms.both(question.goal, repeats);
  question.preferred = sample.scenario.values();
  return findLaunch(scenarios, launch, question, Sample::Awkward);
}

std::vector<FixedLaunch> fixLaunch(Scenarios &scenarios, const Trace &trace, const Launch &launch) {
  Terms &terms = scenarios.terms;
  std::vector<FixedLaunch> fixed;
  const Question question = questionFor(terms, trace, launch);
  for (const Sample sample : samplesFor(terms, question)) {
    if (fixed.empty() && sample == Sample::Reversed)
      continue;
    std::optional<Scenario> scenario =
        sample == Sample::Awkward ? mostAwkward(scenarios, question, *launch.run) : std::nullopt;
    if (!scenario)
      scenario = scenarios.find(question, sample);
    const auto isSame = [&](const FixedLaunch &earlier) {
      return llvm::equal(earlier.scenario.values(), scenario->values());
    };
    if (!scenario || llvm::any_of(fixed, isSame))
      continue;
    if (std::optional<FixedLaunch> made = FixedLaunch::make(terms, launch, *scenario)) {
      made->sample = sample;
      fixed.push_back(std::move(*made));
    }
  }
  if (fixed.empty()) {
    if (Question small = question; startJointSizesSmall(terms, launch, small))
      addSample(scenarios, small, terms.truth(true), launch, fixed);
    return fixed;
  }
  addOtherModes(scenarios, question, launch, fixed);
  // An empty buffer's pointer is null, which the kernel may test.
  if (const Term turned = turnsFlagOfSize(terms, trace, launch, fixed))
    addSample(scenarios,
              testsPointers(*launch.run) ? question
                                         : questionFor(terms, trace, launch, Buffers::MayBeEmpty),
              turned, launch, fixed);
  addSampleOfMultiple(scenarios, question, launch, fixed);
  if (const Term splits = launch.isSynthetic ? nullptr : splitsFirstBlock(terms, *launch.run))
    addSample(scenarios, question, splits, launch, fixed);
  // A limit on shared memory may have kept the other samples to one round, or to whole ones.
  if (const Term splits = launch.sharedBytes && launch.sharedBytes->has(OnHost)
                              ? splitsSecondRound(terms, *launch.run)
                              : nullptr)
    addSample(scenarios, question, splits, launch, fixed);
  addSamplesOfBlock(scenarios, question, launch, fixed);
  if (launch.block[0]->has(OnHost) && llvm::any_of(launch.run->steps, writesShared) &&
      llvm::all_of(fixed, [](const FixedLaunch &sample) {
        return sample.threadsPerBlock() <= lanesPerWarp;
      }))
    addSampleOfWarps(scenarios, question, launch, 4, fixed);
  if (!launch.isSynthetic && reducesInRounds(*launch.run) &&
      llvm::all_of(fixed, [](const FixedLaunch &sample) { return sample.block[0] <= 128; }))
    addSampleOfWarps(scenarios, question, launch, 16, fixed);
  if (const Term shift = checkedShiftOf(terms, trace, launch)) {
    const size_t count = fixed.size();
    addSample(scenarios, question, terms.compare(Kind::Equals, shift, 1), launch, fixed);
    if (fixed.size() > count)
      fixed.back().checkedShift = shift;
  }
  if (const Term outgrows = outgrowsBlock(terms, *launch.run);
      outgrows && !fixed.front()(outgrows)->isTrue())
    addSample(scenarios, question, outgrows, launch, fixed);
  if (const Term reads = readsBackInSecondBlock(terms, *launch.run);
      reads && !fixed.front()(reads)->isTrue())
    addSample(scenarios, question,
              terms.both(reads, terms.compare(Kind::AtLeast, launch.grid[0], 2)), launch, fixed);
  if (const Term fills = fillsCapacity(terms, trace, launch);
      fills && llvm::none_of(fixed, [&](FixedLaunch &sample) { return sample(fills)->isTrue(); }))
    addSample(scenarios, question, fills, launch, fixed);
  return fixed;
}

} // namespace cudalint
