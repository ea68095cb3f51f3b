#include "analysis/machine/machine.h"

#include "analysis/resources.h"
#include "analysis/trace/real_results.h"

#include <llvm/Support/SaveAndRestore.h>
#include <llvm/Support/xxhash.h>

namespace cudalint {

namespace {

bool fitsInInteger(Term value) {
  return llvm::any_of(summandsOf(value), [](Term part) {
    if (part->kind == Kind::Choice)
      return fitsInInteger((*part)[1]) || fitsInInteger((*part)[2]);
    return part->kind == Kind::Address &&
           (part->object->space == Space::Shared || part->object->space == Space::Handle);
  });
}

} // namespace

Machine::Machine(Terms &terms, Trace &trace)
    : terms(terms), trace(trace), memory(terms, trace), when(terms.truth(true)), launchWhen(when) {}

void Machine::asThreadOf(KernelRun &kernel, llvm::function_ref<void()> body) {
  heldResults.clear();
  traps.clear();
  const llvm::SaveAndRestore onDevice(run, &kernel);
  const llvm::SaveAndRestore launched(launchWhen, when);
  const llvm::SaveAndRestore everyThread(when, terms.truth(true));
  const llvm::SaveAndRestore ownStack(stack, static_cast<const CallSite *>(nullptr));
  body();
}

Term Machine::unknown(const Type *type, llvm::StringRef name) {
  return run ? memory.unknown(Role::Data, memory.serial(), {}, type, name, OnExchange)
             : memory.unknown(Role::Havoc, memory.serial(), {}, type, name);
}

Term Machine::pure(llvm::StringRef function, llvm::ArrayRef<Term> operands, const Type *type,
                   unsigned traits) {
  return memory.unknown(run ? Role::Data : Role::Havoc, llvm::xxh3_64bits(function), operands, type,
                        "", traits);
}

Term Machine::input(const Type *type, llvm::StringRef name) {
  return memory.unknown(Role::Input, memory.serial(), {}, type, name);
}

Term Machine::observe(Term value, const Type *type) {
  // A handle, or an address in shared memory, fits the integer that holds it.
  if (!type->isInteger() || (value->has(OnAddress) && fitsInInteger(value)))
    return value;
  // Signed arithmetic may not overflow, so it is taken not to, short of what only a hash reaches.
  constexpr Range plausible{-powerOfTwo(48), powerOfTwo(48)};
  const bool wraps =
      !type->isSigned || type->bits() < 32 || value->isConstant() ||
      (type->bits() == 32 && !value->has(OnHost) && !plausible.contains(value->range));
  return wraps ? terms.wrap(value, type->bits(), type->isSigned) : value;
}

Term Machine::realMath(Shape operation, llvm::ArrayRef<Term> operands, const Type *type) {
  // Real numbers matter where the host works out sizes, and nowhere else.
  const auto isFollowed = [&](Term operand) {
    const bool isNumber = operand->kind == Kind::Real || operand->isConstant();
    return isNumber ||
           (!operand->has(OnCoordinates | OnData | OnPlaceholder) && operand->depth < 12);
  };
  if (llvm::all_of(operands, isFollowed))
    return terms.realMath(operation, operands);
  return memory.unknown(run ? Role::Data : Role::Havoc, functionFor(operation), operands, type);
}

Event Machine::event(Place place) {
  for (const CallSite *site = stack; site && !place; site = site->caller)
    place = site->place;
  return {++lastOrder, place, stack, when};
}

Step *Machine::step(Step::Kind kind, Place place) {
  if (!run || !isRecording())
    return &discardedStep;
  Step &made = run->steps.emplace_back(Step{event(place), kind});
  // No thread is left to wait for one that traps.
  if (kind == Step::Kind::Barrier || kind == Step::Kind::Warp)
    made.when = withoutTraps(made.when);
  return &made;
}

void Machine::noteTrap(Term entry, Term test) {
  constexpr size_t most = 64;
  for (const Term part : conjuncts(test))
    if (run && !mode.isProbing && traps.size() < most)
      traps.emplace_back(withoutTraps(entry), part);
}

/// A trap's test is passed wherever the trap's entry is reached. Elsewhere the same test may be an
/// ordinary guard.
Term Machine::withoutTraps(Term condition) {
  if (traps.empty())
    return condition;
  llvm::SmallVector<Term, 8> parts(conjuncts(condition));
  for (const auto &[entry, test] : traps)
    for (Term &part : parts) {
      const Term passed = substitute(terms, part, test, terms.truth(true));
      if (passed == part)
        continue;
      const Term original = std::exchange(part, terms.negate(part));
      part = terms.implies(terms.all(parts), entry) ? passed : original;
    }
  return terms.all(parts);
}

void Machine::sync(Sync::Kind kind, Place place, Term stream, Term marker) {
  if (isRecording() && !run)
    trace.syncs.push_back({event(place), kind, stream, marker});
}

Term Machine::makeStatus(const Function *function, Place place, bool waits) {
  ++effects.cuda;
  if (run || !isRecording())
    return terms.truth(false);
  if (inForkedChild && terms.implies(when, inForkedChild))
    require(place, {.holds = terms.truth(false),
                    .breach = "this call fails in a process that was forked after CUDA was first "
                              "used",
                    .advice = "fork before the first CUDA call, or call 'exec' in the child"});
  const Term success =
      terms.shaped(0, Shape::Status, {terms.number(static_cast<Int>(trace.statuses.size()))});
  Status &status = trace.statuses.emplace_back(Status{event(place), function, nullptr, waits});
  if (trace.failing != Failing::Waits)
    return success;
  const bool followsLaunch = trace.launches.size() > launchesBeforeLastWait;
  if (waits && followsLaunch) {
    lastFailure = terms.symbol(Role::Input, function->name, {0, 999}, function->returnType);
    launchesBeforeLastWait = trace.launches.size();
    status.failure = lastFailure;
  } else if (!followsLaunch && status.isLastError()) {
    status.failure = lastFailure;
  }
  return status.failure ? terms.choice(terms.isNonZero(status.failure), status.failure, success)
                        : success;
}

Term Machine::failsToAcquire(Place place) {
  constexpr size_t most = 64;
  if (trace.failing != Failing::Acquisitions || run || !isRecording() || mode.isInSummaryIteration)
    return terms.truth(false);
  if (trace.acquisitions.size() == most) {
    trace.isPartial = true;
    return terms.truth(false);
  }
  if (!failingAcquisition)
    failingAcquisition = terms.symbol(Role::Input, "", {0, most});
  const Term fails =
      terms.compare(Kind::Equals, failingAcquisition, Int{trace.acquisitions.size()} + 1);
  trace.acquisitions.push_back({event(place), fails});
  return fails;
}

void Machine::forEachStatus(Term value, llvm::function_ref<void(Status &)> visit) {
  forEachSubterm(value, OnStatus, [&](Term part) {
    if (part->isConstant())
      visit(trace.statuses[static_cast<size_t>((*part)[0]->value)]);
  });
}

void Machine::readStatus(Term value) {
  forEachStatus(value, [](Status &status) { status.isRead = true; });
}

void Machine::testStatus(Term value) {
  forEachStatus(value, [&](Status &status) {
    status.isRead = true;
    trace.mildChecks.ofWaits += status.waits ? 1 : 0;
    // The first has nothing to lose.
    if (trace.allocations.size() > 1 && resourceMadeBy(status.function->name))
      ++trace.mildChecks.ofAcquisitions;
  });
}

void Machine::assume(Term condition, bool isFailure) {
  const Term holds = terms.either(terms.negate(when), condition);
  if (isRecording() && !run && !holds->isConstant())
    trace.facts.push_back({++lastOrder, holds, isFailure});
}

void Machine::stop(bool isFailure) {
  assume(terms.truth(false), isFailure);
  when = terms.truth(false);
}

void Machine::require(Place place, Requirement requirement) {
  if (run || !isRecording() || requirement.holds->isTrue())
    return;
  static_cast<Event &>(requirement) = event(place);
  trace.requirements.push_back(std::move(requirement));
}

void Machine::optIn(const Function *kernel, Term sharedBytes) {
  if (isRecording())
    trace.sharedOptIns.push_back({kernel, sharedBytes, when});
}

void Machine::noteRemainder(Term dividend, Term divisor) {
  if (!mode.isProbing && !dividend->has(OnCoordinates | OnData))
    trace.remainders.push_back(
        {dividend, divisor, run ? terms.truth(true) : when, run ? 0 : trace.launches.size()});
}

void Machine::noteUnknown(Reason reason, Place place, llvm::StringRef subject) {
  place = event(place).place;
  if (notedUnknowns.insert({run, place.file, place.begin, reason}).second)
    (run ? run->unknowns : trace.unknowns).push_back({reason, place, subject.str()});
}

} // namespace cudalint
