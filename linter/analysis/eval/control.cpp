#include "analysis/eval/control.h"

#include "analysis/eval/evaluator.h"
#include "model/walk.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

/// A bare `throw` may be of any type.
bool catches(const Node &handler, const Jump &jump) {
  return jump.label == Jump::Throw &&
         (handler.text.empty() || jump.thrown->text.empty() ||
          llvm::is_contained(llvm::split(jump.thrown->text, '\n'), handler.text));
}

/// Whether the last statement returns 0, or something that may be.
bool mayEndInSuccess(const Node &body) {
  if (body.op == Op::Scope || body.op == Op::Sequence)
    return !body.operands.empty() && mayEndInSuccess(body.operands.back());
  if (body.op != Op::Return || body.operands.empty())
    return false;
  const Node &result = underConversions(body[0]);
  return result.op != Op::Negate && (result.op != Op::Integer || result.integer == 0);
}

} // namespace

Term Control::branch(Term condition, llvm::function_ref<Term()> then,
                     llvm::function_ref<Term()> otherwise) {
  if (condition->isConstant())
    return condition->isTrue() ? then() : otherwise();
  const Term entry = when;
  const size_t firstJump = jumps.size();
  const auto take = [&](Term taken, llvm::function_ref<Term()> arm) {
    const size_t mark = memory.mark();
    const llvm::SaveAndRestore inArm(startOfArm, mark);
    const size_t jumpsBefore = jumps.size();
    when = terms.both(entry, taken);
    const Term value = when->isFalse() ? nothing() : arm();
    // An arm that ends the program leaves only the fact that it was not taken.
    if (when->isFalse() && jumps.size() == jumpsBefore)
      memory.rollBack(mark);
    if (when->isFalse() && jumps.size() == jumpsBefore + 1 && jumps.back().label == Jump::Trap)
      machine.noteTrap(entry, terms.negate(taken));
    return std::pair(value, when);
  };
  const auto [thenValue, thenEnd] = take(condition, then);
  const auto [elseValue, elseEnd] = take(terms.negate(condition), otherwise);
  const bool bothEnd = thenEnd->isFalse() && elseEnd->isFalse();
  when = jumps.size() == firstJump && !bothEnd ? entry : terms.either(thenEnd, elseEnd);
  if (thenEnd->isFalse() || elseEnd->isFalse())
    return thenEnd->isFalse() ? elseValue : thenValue;
  return terms.choice(condition, thenValue, elseValue);
}

Term Control::choose(const Node &node) {
  const MildChecks checksBefore = machine.trace.mildChecks;
  const Term holds = condition(node[0]);
  const auto endsProgram = [](const Node &part) {
    return part.op == Op::Throw || (part.op == Op::Call && part.function->isNoReturn);
  };
  if (machine.trace.mildChecks != checksBefore && holds->isConstant() && tryDepth == 0 &&
      !anyNode(node[holds->isTrue() ? 2 : 1], [](const Node &part) { return part.op == Op::If; }) &&
      anyNode(node[holds->isTrue() ? 2 : 1], endsProgram))
    machine.trace.mildChecks = checksBefore;
  const auto arm = [&](size_t index) {
    const Term value = evaluate(node[index]);
    return node.type->kind == Type::Kind::Void ? nothing() : value;
  };
  return branch(holds, [&] { return arm(1); }, [&] { return arm(2); });
}

Term Control::scope(const Node &node) {
  scopes.push_back({.isFullExpression = node.integer != 0});
  const size_t firstJump = jumps.size();
  Term value = nothing();
  for (const Node &part : node.operands)
    value = evaluate(part);
  const Cleanups cleanups = std::move(scopes.back());
  scopes.pop_back();
  if (cleanups.deferred.empty() || (when->isFalse() && jumps.size() == firstJump))
    return value;
  // However the scope is left, each destructor runs where its object was made.
  const llvm::SaveAndRestore afterwards(when);
  for (const auto &[destructor, made] : llvm::reverse(cleanups.deferred)) {
    when = made;
    evaluate(*destructor);
  }
  return value;
}

void Control::defer(const Node &node) {
  for (Cleanups &cleanups : llvm::reverse(scopes))
    if (!cleanups.isFullExpression || node.integer == 0) {
      cleanups.deferred.emplace_back(&node[0], when);
      return;
    }
}

void Control::jump(int64_t label, Term condition, const Node *thrown) {
  if (const Term taken = terms.both(when, condition); !taken->isFalse())
    jumps.push_back({label, taken, thrown});
  if (condition->isTrue())
    when = terms.truth(false);
}

void Control::land(int64_t label, size_t firstJump, Term entry) {
  llvm::SmallVector<Term, 4> arrivals{when};
  const auto landed = std::remove_if(jumps.begin() + static_cast<ptrdiff_t>(firstJump), jumps.end(),
                                     [&](const Jump &made) {
                                       if (made.label == label)
                                         arrivals.push_back(made.when);
                                       return made.label == label;
                                     });
  jumps.erase(landed, jumps.end());
  if (arrivals.size() > 1)
    when = jumps.size() == firstJump ? entry : terms.any(arrivals);
}

void Control::labeled(const Node &node) {
  const Term entry = when;
  const size_t firstJump = jumps.size();
  if (node[0].op == Op::Loop)
    evaluator.loops.loop(node[0], node.integer);
  else
    evaluate(node[0]);
  land(node.integer, firstJump, entry);
}

void Control::switchOn(const Node &node) {
  const Term value = machine.observe(evaluate(node[0]), node[0].type);
  machine.testStatus(value);
  llvm::SmallVector<Term, 16> noCase;
  for (const Node &option : llvm::drop_begin(node.operands)) {
    const Term lowest = evaluate(option[0]);
    const Term highest = evaluate(option[1]);
    const Term holds = lowest == highest
                           ? terms.equal(value, lowest)
                           : terms.both(terms.atMost(lowest, value), terms.atMost(value, highest));
    noCase.push_back(terms.negate(holds));
    jump(option.integer, holds);
  }
  jump(node.integer, terms.all(noCase));
  when = terms.truth(false);
}

/// A function bails out with an error code, for a reason that was lost, and its caller does not
/// look. That caller counts on success, and what it does with half-made state shows nothing.
bool Control::isIgnoredFailure(Term result) {
  const Frame &frame = *evaluator.calls.frame;
  // One that has made or given back a buffer so far may lose it, whatever its caller does.
  return frame.isResultDropped && !machine.run && memory.mark() == startOfArm &&
         frame.lifetimesBefore == machine.effects.lifetimes &&
         mayEndInSuccess(frame.function->body) && terms.given(when, frame.entry)->has(OnHavoc) &&
         terms.given(terms.isNonZero(result), when)->isTrue();
}

void Control::returnFrom(const Node &node) {
  if (!node.operands.empty()) {
    const Term value = evaluator.calls.frame->isResultDropped
                           ? evaluator.calls.evaluateDropped(node[0])
                           : evaluate(node[0]);
    if (isIgnoredFailure(value)) {
      machine.stop(/*isFailure=*/true);
      return;
    }
    const Type *type = evaluator.calls.frame->function->returnType;
    if (evaluator.calls.frame->result)
      machine.poke(terms.address(evaluator.calls.frame->result), value, type);
    // `main` reports failure as `exit` does, and what it skips on the way is no one's loss.
    if (evaluator.calls.frame->function->isMain() && !machine.run && value->isConstant() &&
        !value->is(0) && when != evaluator.calls.frame->entry) {
      machine.stop(/*isFailure=*/true);
      return;
    }
  }
  if (evaluator.calls.frame->function->isKernel)
    machine.step(Step::Kind::Leave, node.place);
  if (!machine.run && machine.isRecording() && when != evaluator.calls.frame->entry &&
      !machine.trace.allocations.empty())
    machine.trace.earlyReturns.push_back(machine.event(node.place));
  jump(Jump::Return, terms.truth(true));
}

void Control::raise(const Node &node) {
  if (tryDepth == 0) {
    machine.expose(evaluate(node[0]), node[0].type, node.place);
    machine.stop(/*isFailure=*/true);
    return;
  }
  machine.loseTrackOf(evaluate(node[0]));
  jump(Jump::Throw, terms.truth(true), &node);
}

void Control::attempt(const Node &node) {
  const size_t firstJump = jumps.size();
  {
    const llvm::SaveAndRestore inside(tryDepth, tryDepth + 1);
    evaluate(node[0]);
  }
  llvm::SmallVector<Term, 4> ends{when};
  std::vector<Jump> pending(jumps.begin() + static_cast<ptrdiff_t>(firstJump), jumps.end());
  jumps.resize(firstJump);
  for (const Node &handler : llvm::drop_begin(node.operands)) {
    llvm::SmallVector<Term, 4> caught;
    llvm::erase_if(pending, [&](const Jump &made) {
      if (catches(handler, made))
        caught.push_back(made.when);
      return catches(handler, made);
    });
    when = terms.any(caught);
    evaluate(handler);
    ends.push_back(when);
  }
  for (const Jump &made : pending) {
    when = made.when;
    if (made.label == Jump::Throw && tryDepth == 0)
      machine.stop(/*isFailure=*/true);
    else
      jumps.push_back(made);
  }
  when = terms.any(ends);
}

void Control::evaluateUnscoped(const Node &node) {
  const llvm::SaveAndRestore noScopes(scopes, {});
  evaluate(node);
}

} // namespace cudalint
