#include "engine/kernel/bounds.h"

#include "analysis/trace/events.h"
#include "analysis/trace/guards.h"
#include "engine/claims.h"
#include "engine/evidence.h"
#include "engine/kernel/size_relations.h"
#include "engine/witnesses.h"
#include "model/variables.h"

namespace cudalint {
namespace {

/// The conjuncts of a step's condition that tell threads or iterations apart.
llvm::SmallVector<Term, 4> guardsOf(const Step &step) {
  return testsIn(step.when,
                 [&](Term part) { return part->has(step.offset->traits & OnCoordinates); });
}

/// Whether the thread is held against what the table's size is made of. The block may then be
/// larger than the table.
bool isGuardedByOwnSize(FixedLaunch &fixed, const Step &step, unsigned axis) {
  return llvm::any_of(guardsOf(step), [&](Term guard) {
    const Variables bound = fixed.scenario.inputsOf({guard});
    return guard->isInequality() && guard->has(onThreadAxis(axis)) && !bound.empty() &&
           bound == fixed.scenario.inputsOf({step.object->size});
  });
}

/// The variables that decide how far an access reaches.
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
    for (const bool isBlock : {true, false}) {
      if (isBlock && step.isInShared() && isGuardedByOwnSize(fixed, step, axis))
        continue;
      const Term extent = (isBlock ? launch.block : launch.grid)[axis];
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
              (isBlock || extent == launch.block[axis] ||
               !llvm::is_contained(fixed.scenario.inputsOf({launch.block[axis]}), variable)))
            inputs.push_back(variable);
    }
  return inputs;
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

/// The offset for data that is cut off at each upper limit, as the code expects some to be.
Term withClampsReached(Terms &terms, Term offset) {
  Substitution reached(terms);
  forEachSubterm(offset, OnData, [&](Term part) {
    for (const size_t side : {0U, 1U})
      if (part->kind == Kind::Min && !(*part)[side]->has(OnData) &&
          (*part)[1 - side]->range.high > UINT16_MAX)
        reached.set(part, (*part)[side]);
  });
  return reached(offset);
}

/// Whether data only decides which blocks get to an access that is the same in all of them.
bool isAlikeInEachBlock(const Step &step) {
  return step.object->space == Space::Shared && !step.offset->has(OnBlock | OnCounter) &&
         llvm::all_of(conjuncts(step.when),
                      [](Term test) { return !test->has(OnData) || picksWholeBlocks(test); });
}

/// Whether a loop searches an array up to a constant count, and only what it finds there ends it
/// sooner. A table of constants may end in a sentinel.
bool isCountedThrough(const Step &step) {
  return anyNode(step.stack->callee->body, [&](const Node &loop) {
    if (loop.op != Op::Loop || !loop.place.contains(step.place))
      return false;
    const Node &test = underConversions(loop[0]);
    const Variable *counter = isOrdering(test) && underConversions(test[1]).op == Op::Integer
                                  ? loadedVariable(test[0])
                                  : nullptr;
    const auto isAccess = [&](const Node &node) {
      return node.op == Op::Element && step.place.contains(node.place) &&
             underConversions(node[0]).variable == step.object->variable &&
             loadedVariable(node[1]) == counter;
    };
    const auto isCounter = [&](const Node &node) { return node.variable == counter; };
    const auto isJump = [](const Node &node) { return node.op == Op::Jump; };
    const Node *search = nullptr;
    forEachNode(loop[1], [&](const Node &node) {
      if (node.op == Op::If && !search && anyNode(node[0], isAccess))
        search = &node;
    });
    const auto mayKeepItOut = [&](const Node &node) {
      return (isOrdering(node) && anyNode(node, isCounter) && !anyNode(node, isAccess) &&
              !search->place.contains(node.place)) ||
             ((node.op == Op::And || node.op == Op::Or) && anyNode(node, isAccess)) ||
             (node.op == Op::If && !search->place.contains(node.place) &&
              (anyNode(node, isJump) || anyNode(node, isAccess)));
    };
    return counter && search && step.object->variable && !step.object->variable->isConst &&
           step.object->space != Space::Constant && !anyNode(loop[1], mayKeepItOut);
  });
}

bool areStridesAsked(const Trace &trace, const Object &buffer) {
  const auto pointer =
      llvm::find_if(trace.tensorUses, [&](const TensorUse &use) { return use.buffer == &buffer; });
  return pointer == trace.tensorUses.end() ||
         llvm::any_of(trace.tensorUses, [&](const TensorUse &use) {
           return use.tensor == pointer->tensor && use.kind != TensorUse::Kind::Pointer &&
                  use.kind != TensorUse::Kind::Like;
         });
}

class Checker {
public:
  Checker(Engine &engine, const Run &run)
      : engine(engine), terms(engine.terms), trace(run.trace), launch(run.launch),
        samples(engine.samples(run)), relations(engine.terms, run) {}

  Decision<Overrun> check(const Step &step) {
    if (std::optional<Verdict> overrun = step.object ? overrunOfDense(step) : std::nullopt)
      return {*overrun};
    if (!step.object || !step.object->size)
      return {launch.isSynthetic ? Unknown{Reason::NoLaunch} : unsized(step.object, step.place)};
    const Term size = step.object->size;
    if (step.offset->isConstant() && size->isConstant() &&
        Range{0, size->value - step.bytes()}.contains(step.offset->value))
      return {proved};
    if (samples.empty())
      return {engine.unreached(launch)};
    Claims<Overrun> claims;
    bool isOpen = false;
    for (FixedLaunch &fixed : samples)
      if (!claims.isSettled())
        isOpen |= !trySample(fixed, step, claims);
    if (std::optional<Decision<Overrun>> found = claims.best())
      return *found;
    if (!isOpen)
      return {Holds{samples.front().scenario.values().empty()}};
    if (!step.offset->has(OnData))
      return {Unknown{launch.isSynthetic ? Reason::NoLaunch : Reason::HardCondition, step.place}};
    if (std::optional<Verdict> overrun = overrunAtClamp(step))
      return {*overrun};
    return {overrunByMask(step).value_or(indexedByData(step))};
  }

private:
  Term leaves(FixedLaunch &fixed, const Step &step, Int size) {
    const Term offset = fixed(step.offset);
    return terms.either(terms.compare(Kind::AtLeast, offset, size - step.bytes() + 1),
                        terms.compare(Kind::AtMost, offset, -1));
  }

  /// The step's condition as far as it may be claimed to hold.
  Term surely(FixedLaunch &fixed, const Step &step) {
    // A thread's own arrays are often filled and emptied as the data says.
    return step.object->space == Space::Local ? withDataTests(terms, fixed(step.when), false)
                                              : asEvidence(terms, fixed(step.when));
  }

  Answer ask(FixedLaunch &fixed, const Step &step, Term goal, Term when = nullptr) {
    Answer answer{Answer::Result::Impossible};
    for (const Term side : alternativesOf(goal)) {
      const Term known = side->has(OnData) ? fixed(step.when) : when ? when : surely(fixed, step);
      Answer part = engine.solve(launch, terms.both(known, side));
      if (part)
        return part;
      answer.result = std::max(answer.result, part.result);
    }
    return answer;
  }

  /// Returns false if the sample leaves the question open.
  bool trySample(FixedLaunch &fixed, const Step &step, Claims<Overrun> &claims) {
    const std::optional<Int> size = fixed.scenario.valueOf(step.object->size);
    if (!size)
      return false;
    const Term outside = leaves(fixed, step, *size);
    const Term forSomeData = withDataTests(terms, fixed(step.when), true);
    Answer answer = ask(fixed, step, outside);
    const bool takesData = !answer && forSomeData != surely(fixed, step);
    if (takesData)
      answer = ask(fixed, step, outside, forSomeData);
    if ((!answer || takesData) && fixed.sample != Sample::Round)
      claims.addFit();
    if (!answer)
      return answer.isImpossible();
    if (launch.isSynthetic &&
        step.offset->has(launch.hasFixedBlock() ? OnBlock : OnThread | OnBlock))
      return false;

    const Int at = answer.valueOf(fixed(step.offset)).value_or(0);
    Variables inputs = fixed.scenario.inputsOf({step.object->size});
    const Claim claim = relations.claim(fixed, step, reachInputs(fixed, step), inputs);
    const bool isRefused = !inputs.empty() && claim != Claim::No && misalignsRows(fixed, step);
    // Another size of block might fit, so one that is an input is part of the witness.
    if (inputs.empty() && step.offset->has(OnThread) && step.object->isGlobalMemory())
      inputs = fixed.scenario.inputsOf(launch.block);
    // Data may keep out just the threads that overrun, but not if those are all that there are.
    const bool mayBeKeptOut =
        takesData && !isAlikeInEachBlock(step) && !isCountedThrough(step) &&
        (step.object->space == Space::Local ||
         !ask(fixed, step, terms.negate(outside), forSomeData).isImpossible());
    Fails fails =
        failing(fixed, inputs, {fixed.threadIn(answer)})
            .under(Circumstance::TakesData, takesData)
            .under(Circumstance::DataTest, mayBeKeptOut)
            .under(Circumstance::UnknownValue,
                   wrapsInt(fixed, step, answer) || isInUnknownRounds(terms, launch, step.offset))
            .under(Circumstance::UnrelatedInputs, !isSubset(roundCounts(fixed, step), inputs))
            .under(Circumstance::MadeUpArguments, step.object->variable && isInMadeUpCode(step))
            .under(Circumstance::RefusedInput, isRefused);
    fails.witness.offset = at;
    fails.witness.size = size;
    const bool lacksGuard =
        fails.isClear() && claim != Claim::No && isUnbounded(fixed, step, at, *size);
    claims.add(claim, {fails, {{}, lacksGuard}});
    return true;
  }

  /// The inputs that say how far a loop on the host counts, if the offset grows with its counter.
  Variables roundCounts(FixedLaunch &fixed, const Step &step) {
    llvm::SmallVector<Term, 4> tests;
    for (const Term variable : terms.hostVariables(step.offset))
      if (variable->role == Role::HostCounter && fixed.scenario.valueOf(variable) != 0)
        llvm::copy_if(conjuncts(launch.when), std::back_inserter(tests), [&](Term test) {
          return llvm::is_contained(terms.hostVariables(test), variable);
        });
    return fixed.scenario.inputsOf(tests);
  }

  bool isUnbounded(FixedLaunch &fixed, const Step &step, Int at, Int size) {
    const Term offset = fixed(step.offset);
    if (!step.object->isGlobalMemory() || !offset->has(OnThread | OnBlock) || at < size)
      return false;
    const bool isShifted = offset->kind == Kind::Sum && offset->value != 0;
    const bool goesFurther = static_cast<bool>(
        ask(fixed, step, terms.compare(Kind::AtLeast, offset, at + step.bytes())));
    unsigned guarded = 0;
    if (!fixed(step.when)->isTrue() || !step.when->has(OnHost))
      guarded = step.when->traits;
    const unsigned axes = offset->traits & OnBlock;
    if ((axes & ~guarded) != 0 || (guarded & OnThread) == 0)
      return !isShifted || (goesFurther && fixed.launch->grid[0]->shape != Shape::Plain &&
                            offset->value < size / 2 && !hasNeighbour(fixed, step));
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

  /// A tensor whose layout nothing fixes may be contiguous, so a reach that its count alone decides
  /// must fit that.
  std::optional<Verdict> overrunOfDense(const Step &step) {
    const Term dense = step.object->denseSize;
    if (!dense || step.object->size || step.offset->has(OnData) ||
        areStridesAsked(trace, *step.object))
      return std::nullopt;
    for (FixedLaunch &fixed : samples) {
      const std::optional<Int> size = fixed.scenario.valueOf(dense);
      const Variables inputs = fixed.scenario.inputsOf({dense});
      if (!size || *size <= 0 || inputs.empty() ||
          claimAbout(reachInputs(fixed, step), inputs) != Claim::Yes)
        break;
      const Answer answer = ask(fixed, step, leaves(fixed, step, *size));
      if (!answer)
        continue;
      Fails fails = failing(fixed, inputs, {fixed.threadIn(answer)})
                        .under(Circumstance::RefusedInput, step.type->isAggregate());
      fails.witness.offset = answer.valueOf(fixed(step.offset));
      fails.witness.size = size;
      return fails;
    }
    return std::nullopt;
  }

  std::optional<Verdict> overrunAtClamp(const Step &step) {
    const Term offset = withClampsReached(terms, step.offset);
    FixedLaunch &fixed = samples.front();
    const std::optional<Int> size = fixed.scenario.valueOf(step.object->size);
    const std::optional<Int> at = fixed.scenario.valueOf(offset);
    const Variables inputs = fixed.scenario.inputsOf({step.object->size});
    // A clamp far beyond the end only guards the arithmetic.
    if (!size || at != size || step.when->has(OnData) ||
        claimAbout(fixed.scenario.inputsOf({offset}), inputs) != Claim::Yes)
      return std::nullopt;
    const Answer answer = engine.solve(launch, asEvidence(terms, fixed(step.when)));
    if (!answer)
      return std::nullopt;
    Fails fails = failing(fixed, inputs, {fixed.threadIn(answer)}).under(Circumstance::TakesData);
    fails.witness.offset = at;
    fails.witness.size = size;
    return fails;
  }

  std::optional<Verdict> overrunByMask(const Step &step) {
    if (step.object->space != Space::Shared || launch.isSynthetic)
      return std::nullopt;
    FixedLaunch &fixed = samples.front();
    const Term offset = withFullMasks(terms, step);
    const std::optional<Int> size = fixed.scenario.valueOf(step.object->size);
    if (!size || offset->has(OnData) ||
        !fixed.scenario.inputsOf({offset, step.object->size, launch.block[0]}).empty())
      return std::nullopt;
    const Answer answer =
        engine.solve(launch, terms.both(asEvidence(terms, fixed(step.when)),
                                        terms.compare(Kind::AtLeast, fixed(offset), *size)));
    if (!answer)
      return std::nullopt;
    Fails fails = failing(fixed, {}, {fixed.threadIn(answer)}).under(Circumstance::TakesData);
    fails.witness.offset = answer.valueOf(fixed(offset)).value_or(0);
    fails.witness.size = size;
    return fails;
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
             answer.valueOf(fixed(narrow.value)).value_or(0) > limitOf(narrow);
    });
  }

  Engine &engine;
  Terms &terms;
  const Trace &trace;
  const Launch &launch;
  llvm::MutableArrayRef<FixedLaunch> samples;
  SizeRelations relations;
};

} // namespace

Decisions<Overrun> decide(Engine &engine, const InBounds &run) { return engine.bounds(run); }

Decisions<Overrun> checkBounds(Engine &engine, const Run &run) {
  Checker checker(engine, run);
  Decisions<Overrun> decisions;
  llvm::DenseMap<std::tuple<const Object *, Term, Term, uint64_t>, size_t> firstAlike;
  for (const Step &step : run.steps()) {
    if (!step.isAccess())
      continue;
    const auto [first, isNew] = firstAlike.try_emplace(
        {step.object, step.offset, step.when, step.type->size}, decisions.size());
    Decision<Overrun> decision = isNew ? checker.check(step) : decisions[first->second];
    decision.fault.step = &step;
    decision.place = step.place;
    decisions.push_back(std::move(decision));
  }
  return decisions;
}

} // namespace cudalint
