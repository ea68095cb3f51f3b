// What a function makes is given back or handed on, on every path that returns.
#include "analysis/machine/unseen_code.h"
#include "analysis/resources.h"
#include "analysis/trace/events.h"
#include "engine/engine.h"
#include "engine/solve/starting_values.h"
#include "engine/witnesses.h"
#include "model/walk.h"

namespace cudalint {
namespace {

/// Whether a pointer into `memory` is stored in `holder` at some time.
bool holds(const Object &holder, const Object &memory) {
  return memory.address && llvm::any_of(holder.writes, [&](const Write &write) {
           return write.kind == Write::Kind::Value && write.value->has(OnAddress) &&
                  mentions(write.value, memory.address);
         });
}

/// Whether the pointer is only ever in plain local variables, whose values are all known. Then no
/// pointer that the analysis has lost is this one.
bool staysInSight(const Trace &trace, const Object &memory) {
  const auto isValue = [](const Write &write) { return write.kind == Write::Kind::Value; };
  const auto holders = llvm::make_filter_range(
      trace.objects, [&](const Object &object) { return holds(object, memory); });
  return !memory.isSummary && llvm::all_of(holders, [&](const Object &holder) {
    return holder.isPlainLocalPointer() && llvm::all_of(holder.writes, isValue);
  });
}

/// Whether each call of unseen code that is handed the memory is a plain statement, and a free
/// follows it under no test.
bool isOnlyLent(const Trace &trace, const Object &memory) {
  const auto loans = llvm::make_filter_range(trace.uses, [&](const Use &use) {
    return use.object == &memory && use.by == Use::By::Unseen;
  });
  const auto endsInFree = [&](const Use &loan) {
    const Node &body = loan.stack->callee->body;
    const auto isStatementAt = [&](Place place) {
      return llvm::any_of(body.operands, [&](const Node &statement) {
        return statement.op != Op::If && statement.op != Op::Try &&
               anyNode(statement, [&](const Node &node) { return node.place == place; });
      });
    };
    const bool isResultUnused = llvm::any_of(body.operands, [&](const Node &statement) {
      const Node &call = statement.op == Op::Discard ? statement[0] : statement;
      return call.op == Op::Call && call.place.contains(loan.place);
    });
    return isResultUnused && llvm::any_of(after(trace.releases, loan), [&](const Release &release) {
             return release.object == &memory && release.stack == loan.stack &&
                    isStatementAt(release.place);
           });
  };
  return !loans.empty() && llvm::all_of(loans, endsInFree) && staysInSight(trace, memory);
}

bool mayBeFreedUnseen(const Trace &trace, const Allocation &made) {
  const std::optional<Resource> kind = resourceOf(made);
  const auto isUnclear = [&](const Release &release) {
    return (isCudas(made.object->allocator)
                ? isCudas(release.allocator)
                : release.allocator == Allocator::Handle &&
                      (!kind || llvm::StringRef(release.by).starts_with(kind->destroyer))) &&
           (!release.object || (release.object->isOutside && !release.object->isSummary &&
                                release.object->fill != Object::Fill::Input));
  };
  return trace.isPartial || (trace.entry->hasErrors && trace.entry->hasMadeUpArguments) ||
         (made.object->isEscapedOnHost && !trace.handedOut.contains(made.object) &&
          !isOnlyLent(trace, *made.object)) ||
         (llvm::any_of(after(trace.releases, made), isUnclear) &&
          !staysInSight(trace, *made.object));
}

/// What a missing macro such as a test's `ASSERT_EQ` leaves by is a failure.
bool isOutcomeOfCheck(Term variable) {
  return variable->has(OnHavoc) && variable->name.contains('(') &&
         isNamedLikeCheck(variable->name.split('(').first);
}

/// When a later reset of the device gives everything back.
Term isDeviceResetAfter(Terms &terms, const Trace &trace, const Allocation &made) {
  llvm::SmallVector<Term, 2> resets;
  for (const Status &status : after(trace.statuses, made))
    if (llvm::is_contained({"cudaDeviceReset", "cudaThreadExit"}, status.function->name))
      resets.push_back(status.when);
  return terms.any(resets);
}

/// A program may leave all its memory to the end of the process. One that frees the rest forgot.
bool areSiblingsFreed(const Trace &trace, const Allocation &made) {
  size_t freed = 0;
  size_t kept = 0;
  for (const Allocation &other : trace.allocations)
    if (other.object->allocator == made.object->allocator)
      ++(other.object->isReleased ? freed : kept);
  return freed > 0 && freed >= kept;
}

/// The `return` that the scenario takes on its way to `skipped`, or to the entry point's end.
Place exitTaken(const Trace &trace, const Allocation &made, const Release *skipped,
                Scenario &scenario) {
  for (const Event &exit : after(trace.earlyReturns, made)) {
    const auto isLeft = [&](const CallSite &site) { return &site == exit.stack; };
    if ((skipped ? exit.order < skipped->order && anyActivation(*skipped, isLeft)
                 : !exit.stack->caller && trace.handedOut.contains(made.object)) &&
        scenario(exit.when)->isTrue())
      return exit.place;
  }
  return {};
}

/// The allocation of a record on the heap that holds the pointer, and is never given back itself.
Place lostOwnerOf(const Trace &trace, const Object &memory) {
  for (const Allocation &made : trace.allocations)
    if (const Object &record = *made.object; record.space == Space::Host && !record.isReleased &&
                                             !record.isEscaped && holds(record, memory))
      return made.place;
  return {};
}

/// When a call fails that comes after the allocation. True in a trace where none may.
Term failsAfter(Terms &terms, const Trace &trace, const Allocation &made) {
  llvm::SmallVector<Term, 8> failures;
  for (const Acquisition &call : after(trace.acquisitions, made))
    failures.push_back(terms.both(call.when, call.fails));
  return trace.failing == Failing::Acquisitions ? terms.any(failures) : terms.truth(true);
}

/// Code that runs only for a failure, and is not followed, may well end the process.
bool mayEndAtFailure(const Trace &trace, Scenario &scenario) {
  return llvm::any_of(trace.acquisitions, [&](const Acquisition &failed) {
    return scenario(failed.fails)->isTrue() &&
           llvm::any_of(after(trace.unseenCalls, failed), [&](const UnseenCall &call) {
             return llvm::is_contained(conjuncts(call.when), failed.fails) &&
                    scenario(call.when)->isTrue();
           });
  });
}

} // namespace

Decision<Leak> decide(Engine &engine, const Freed &freed) {
  Terms &terms = engine.terms;
  const Trace &trace = freed.trace;
  const Allocation &made = freed.event;
  Leak leak{.isHeldByMain = trace.entry->isMain() && trace.heldAtEnd.contains(made.object)};
  llvm::SmallVector<Term, 4> frees;
  const Release *skipped = nullptr;
  bool isFreedInLoop = false;
  for (const Release &release : after(trace.releases, made))
    if (release.object == made.object) {
      frees.push_back(release.when);
      skipped = &release;
      leak.skippedFree = release.place;
      isFreedInLoop |= isInLaterIteration(terms, release);
    }
  // One that was overwritten in the caller's memory has not got there.
  if (const Term handedOut = trace.handedOut.lookup(made.object);
      handedOut && made.object->isEscapedOnHost) {
    frees.push_back(handedOut);
    leak.isHandedOut = true;
  }
  // What is never freed has its verdict where nothing fails.
  if (frees.empty() && trace.failing == Failing::Acquisitions)
    return {proved};
  const Term known = terms.all({made.when, trace.returns, failsAfter(terms, trace, made)});
  const Term isReset = isDeviceResetAfter(terms, trace, made);
  const Term isKept = terms.given(terms.negate(terms.either(terms.any(frees), isReset)), known);
  if (terms.implies(made.when, isReset) ||
      (!trace.isPartial && (known->isFalse() || isKept->isFalse())))
    return {proved};
  // An unknown condition of the allocation may be the very one under which it is freed.
  const auto followsAllocation = [&](Term when) { return terms.implies(when, made.when); };
  Fails doubts =
      Fails()
          .under(Circumstance::Practice, leak.isHeldByMain)
          .under(Circumstance::UnseenEffect, mayBeFreedUnseen(trace, made))
          .under(Circumstance::LeftToExit,
                 made.object->allocator == Allocator::Handle
                     ? trace.entry->isMain()
                     : leak.isHeldByMain && (!frees.empty() || !areSiblingsFreed(trace, made)))
          .under(Circumstance::UnknownValue,
                 isKept->has(OnCarried) ||
                     llvm::any_of(terms.hostVariables(isKept), isOutcomeOfCheck) ||
                     (!frees.empty() && made.object->isSummary) ||
                     (isKept->has(OnHavoc) &&
                      (isFreedInLoop || !llvm::all_of(frees, followsAllocation))));
  if (!doubts.isClear())
    return {doubts, leak};
  std::optional<Scenario> scenario =
      engine.scenarios.canHappen(trace, UINT_MAX, terms.both(known, isKept));
  if (!scenario)
    return {engine.scenarios.whyNotFound(trace, made.place)};
  leak.exit = exitTaken(trace, made, skipped, *scenario);
  leak.lostOwner = lostOwnerOf(trace, *made.object);
  Variables inputs = scenario->inputsOf({isKept});
  for (const Acquisition &call : after(trace.acquisitions, made))
    if ((*scenario)(call.fails)->isTrue()) {
      leak.failedCall = call.place;
      llvm::erase_if(inputs, [](Term input) { return !isFlag(input); });
    }
  return {failing(*scenario, inputs)
              .under(Circumstance::Practice, leak.isHeldByMain || leak.failedCall)
              .under(Circumstance::UnseenEffect, mayEndAtFailure(trace, *scenario)),
          leak};
}

} // namespace cudalint
