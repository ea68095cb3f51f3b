// Whether a thread computes with a variable or an array of its own that it has not set.
#include "analysis/trace/events.h"
#include "engine/engine.h"
#include "engine/witnesses.h"
#include "model/variables.h"

namespace cudalint {
namespace {

/// To copy an unset value, or to hand it to a shuffle, does no harm.
bool isOperand(const EarlyRead &read) {
  const auto isRead = [&](const Node &operand) {
    return underConversions(operand).op == Op::Load &&
           underConversions(operand).place == read.place;
  };
  return anyNode(read.stack->callee->body, [&](const Node &node) {
    if (node.op == Op::Update)
      return node.place == read.place;
    if (node.op == Op::If)
      return isRead(node[0]);
    return ((node.op >= Op::Add && node.op <= Op::Remainder) || isOrdering(node) ||
            llvm::is_contained({Op::Element, Op::Equal, Op::NotEqual, Op::Not}, node.op)) &&
           llvm::any_of(node.operands, isRead);
  });
}

/// Whether the value goes into a reduction of CUB's that is given no count of valid threads.
bool isReduced(const EarlyRead &read) {
  return anyNode(read.stack->callee->body, [&](const Node &node) {
    return node.op == Op::Call &&
           llvm::StringRef(node.function->qualifiedName).starts_with("cub::BlockReduce::") &&
           node.operands.size() == (node.function->name == "Sum" ? 2 : 3) &&
           underConversions(node[1]).place == read.place;
  });
}

/// Whether the read steps a counter on, which the loop around it holds against a bound.
bool countsLoop(const EarlyRead &read) {
  const auto isCounter = [&](const Node &side) {
    return loadedVariable(side) && loadedVariable(side) == read.object->variable;
  };
  // A vote or a shuffle may take only the first thread's word for it.
  const auto holdsCounter = [&](const auto &self, const Node &test) -> bool {
    return isOrdering(test) ? llvm::any_of(test.operands, isCounter)
                            : test.op != Op::Call &&
                                  llvm::any_of(test.operands,
                                               [&](const Node &part) { return self(self, part); });
  };
  return anyNode(read.stack->callee->body, [&](const Node &loop) {
    return loop.op == Op::Loop && loop.place.contains(read.place) &&
           (holdsCounter(holdsCounter, loop[0]) || holdsCounter(holdsCounter, loop[2]));
  });
}

/// A mask may clear the very bits that are set next.
bool isMasked(const EarlyRead &read) {
  return anyNode(read.stack->callee->body, [&](const Node &node) {
    return node.op == Op::Update && node.place == read.place &&
           underConversions(node[1]).op == Op::BitAnd;
  });
}

/// A later choice may drop the value in the very threads that lack it.
bool alwaysTakes(Term whole, Term part) {
  return whole == part ||
         (whole->kind != Kind::Choice && !whole->isConstant() && mentions(whole, part) &&
          llvm::any_of(whole->operands, [&](Term operand) { return alwaysTakes(operand, part); }));
}

/// When the value is used by a thread that has not set it.
Term usedUnset(Terms &terms, const Run &run, const EarlyRead &read) {
  const Term isUnset = terms.both(read.when, terms.negate(read.setBy));
  if (isReduced(read) || (isOperand(read) && (read.setBy->isFalse() || countsLoop(read))))
    return isUnset;
  const auto takesIt = [&](const Step &step) {
    return step.order > read.order && step.isAccess() && step.object &&
           step.object->space != Space::Local &&
           (alwaysTakes(step.offset, read.value) ||
            (step.value && step.object->isGlobalMemory() && alwaysTakes(step.value, read.value)));
  };
  const auto *use =
      read.value->has(OnData) ? llvm::find_if(run.steps(), takesIt) : run.steps().end();
  return use == run.steps().end() ? terms.truth(false) : terms.both(isUnset, use->when);
}

Term inFirstIterations(Terms &terms, Term when) {
  Variables counters;
  collectVariables(when, OnCounter, counters);
  Substitution first(terms);
  for (const Term counter : counters)
    if (counter->role == Role::Counter)
      first.set(counter, terms.number(0));
  return first(when);
}

Verdict isSetFirst(Engine &engine, const Run &run, const EarlyRead &read) {
  Terms &terms = engine.terms;
  const Term fault = usedUnset(terms, run, read);
  if (fault->isFalse())
    return tried;
  // Where a loop sets it later on, a test of data may be what holds the read back until then.
  const bool isEverSet = read.object->setBy != read.setBy || run.launch.run->isPartial;
  const bool takesData = fault->has(OnData) && !isEverSet && read.setBy->isFalse();
  const Term goal = read.isRepeated && isEverSet ? inFirstIterations(terms, fault) : fault;
  for (FixedLaunch &fixed : engine.samples(run))
    if (const Answer answer =
            engine.solve(run.launch, takesData ? withDataTests(terms, fixed(goal), true)
                                               : asEvidence(terms, fixed(goal)))) {
      const Variables inputs = fixed.scenario.inputsOf({goal});
      const bool hasLostCode =
          anyActivation(read, [](const CallSite &site) { return site.callee->hasErrors; });
      const bool isSetUpToBound = !read.setBy->isFalse() && !read.isSetByLeader();
      return (isSetUpToBound ? failingInBlock(fixed, {goal}, {fixed.threadIn(answer)})
                             : failing(fixed, inputs, {fixed.threadIn(answer)}))
          .under(Circumstance::UnrelatedInputs, isSetUpToBound && inputs.size() > 1)

          .under(Circumstance::TakesData, takesData)
          .under(Circumstance::UnknownValue, anyHas(inputs, OnHavoc) && isEverSet)
          .under(Circumstance::MadeUpArguments,
                 read.stack->callee->hasMadeUpNumbers || run.kernel().hasMadeUpArguments)
          .under(Circumstance::UnseenEffect, hasLostCode);
    }
  if (engine.samples(run).empty())
    return engine.unreached(run.launch);
  return goal->has(OnData) ? Verdict(Unknown{Reason::DataTest, read.place}) : tried;
}

} // namespace

Decisions<UnsetUse> decide(Engine &engine, const LocalsSet &run) {
  Decisions<UnsetUse> decisions;
  llvm::SmallPtrSet<const Object *, 4> settled;
  for (const EarlyRead &read : run.launch.run->earlyReads) {
    if (settled.contains(read.object))
      continue;
    const bool isSetInParts = isMasked(read);
    decisions.push_back(
        {isSetInParts ? tried : isSetFirst(engine, run, read), {&read}, read.place});
    if (isSetInParts || decisions.back().failure())
      settled.insert(read.object);
  }
  return decisions;
}

} // namespace cudalint
