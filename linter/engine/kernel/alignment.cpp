// Whether each access is aligned for its type.
#include "analysis/terms/rounding.h"
#include "analysis/terms/spelling.h"
#include "analysis/trace/events.h"
#include "engine/evidence.h"
#include "engine/kernel/no_thread.h"
#include "engine/witnesses.h"

#include <numeric>

namespace cudalint {
namespace {

Decision<OneStep> aligned(Engine &engine, const Run &run, const Step &step) {
  Terms &terms = engine.terms;
  const Int alignment = std::min(step.type->alignment, step.object->alignment);
  const Term excess = terms.remainder(step.offset, terms.number(alignment));
  const Term uneven = withoutMultiples(terms, step.offset, alignment);
  if (excess->is(0) || uneven->is(0))
    return {proved};
  if (step.offset->has(OnData))
    return {indexedByData(step)};
  const auto misses = [&](FixedLaunch &fixed) {
    return terms.both(asEvidence(terms, fixed(step.when)), terms.isNonZero(fixed(excess)));
  };
  return noThread(engine, run, step, misses, [&](FixedLaunch &fixed, const Answer &answer) {
    const Variables inputs = fixed.scenario.inputsOf({uneven});
    Fails fails = failing(fixed, inputs, {fixed.threadIn(answer)});
    fails.witness.offset = answer.valueOf(fixed(step.offset)).value_or(0);
    // A library's callers choose its strides to suit it, but not how it carves up its own memory.
    const bool isCarved = step.object->space == Space::Shared ||
                          (!step.object->isOutside && !uneven->has(OnCoordinates));
    return fails.under(Circumstance::UnknownValue, anyHas(inputs, OnHavoc))
        .under(Circumstance::MadeUpArguments, run.kernel().hasMadeUpArguments)
        .under(Circumstance::CallersChoose,
               !inputs.empty() && !run.trace.entry->isMain() && (!isCarved || inputs.size() > 1));
  });
}

/// Where the type of its elements is not known, only a vector counts as wider.
uint64_t elementBytesOf(const Object &buffer) {
  return buffer.type && buffer.type->size > 0 ? buffer.type->size : sizeof(float);
}

/// As in "width % 4 == 0", if a multiple of one input is all that `uneven` is. Otherwise empty.
std::string widthThatAligns(Term uneven, llvm::ArrayRef<Term> inputs, Int alignment) {
  const llvm::ArrayRef<Term> parts = summandsOf(uneven);
  if (inputs.size() != 1 || parts.size() != 1 || spellTerm(inputs[0]).empty() ||
      parts[0]->kind != Kind::Product ||
      !llvm::is_contained(llvm::map_range(parts[0]->operands, unwrapped), inputs[0]))
    return "";
  const auto bytes = static_cast<int64_t>(magnitude(coefficientOf(uneven, parts[0])));
  return spellTerm(inputs[0]) + " % " +
         toString(alignment / std::gcd(static_cast<int64_t>(alignment), bytes)) + " == 0";
}

/// Whether a sum has a summand such as `width / 4` or `width % 4`.
bool addsRounded(Term sum, Term width) {
  return llvm::any_of(llvm::map_range(summandsOf(sum), unwrapped), [&](Term part) {
    return part->kind == Kind::Sum
               ? addsRounded(part, width)
               : llvm::is_contained({Kind::Quotient, Kind::Remainder, Kind::BitAnd}, part->kind) &&
                     llvm::is_contained(llvm::map_range(part->operands, unwrapped), width);
  });
}

/// Whether the kernel goes on with single elements after the vectors that fit in `width`, and so is
/// meant for any width.
bool takesTail(const Run &run, const Step &vector, Term width) {
  return llvm::any_of(after(run.launch.run->steps, vector), [&](const Step &step) {
    return step.isAccess() && step.object == vector.object && step.bytes() < vector.bytes() &&
           addsRounded(step.offset, width);
  });
}

/// Wherever a caller's buffer starts, two vectors in it lie a multiple of their alignment apart.
Decision<OneStep> alignedAlike(Engine &engine, const Run &run, const Step &step) {
  Terms &terms = engine.terms;
  const Int alignment = step.type->alignment;
  const Term uneven = withoutMultiples(terms, step.offset, alignment);
  if (!uneven->has(OnCoordinates))
    return {proved};
  if (step.offset->has(OnData))
    return {indexedByData(step)};
  const Term excess = terms.remainder(step.offset, terms.number(alignment));
  const Term differs =
      terms.both(terms.isNonZero(excess), terms.compare(Kind::Equals, atOrigin(terms, excess), 0));
  const auto misses = [&](FixedLaunch &fixed) {
    return terms.both(asEvidence(terms, fixed(step.when)), fixed(differs));
  };
  return noThread(engine, run, step, misses, [&](FixedLaunch &fixed, const Answer &answer) {
    const Variables inputs = fixed.scenario.inputsOf({uneven});
    const std::string needs = widthThatAligns(uneven, inputs, alignment);
    Fails fails = failing(fixed, inputs, {fixed.threadIn(answer)}).needing(needs);
    fails.witness.offset = answer.valueOf(fixed(step.offset)).value_or(0);
    return fails
        .under(Circumstance::SeldomMeant, !inputs.empty() && !takesTail(run, step, inputs[0]))
        .under(Circumstance::UnknownValue,
               anyHas(inputs, OnHavoc) || (!inputs.empty() && run.launch.when->has(OnHavoc)))
        .under(Circumstance::MadeUpArguments, isInMadeUpCode(step))
        .under(Circumstance::CallersChoose,
               !inputs.empty() && (needs.empty() || !engine.areInputsFree(run.trace)));
  });
}

} // namespace

Decisions<OneStep> decide(Engine &engine, const Aligned &run) {
  if (run.launch.isSynthetic)
    return {{Unknown{Reason::NoLaunch}}};
  Decisions<OneStep> decisions;
  std::set<Place> failed;
  for (const Step &step : run.steps()) {
    if (!step.isAccess() || !step.object || step.object->space == Space::Local ||
        step.type->alignment <= 1 || failed.contains(step.place))
      continue;
    if (step.object->alignment > 1) {
      decisions.push_back(aligned(engine, run, step));
    } else if (step.type->alignment > elementBytesOf(*step.object)) {
      decisions.push_back(alignedAlike(engine, run, step));
      if (decisions.back().failure())
        failed.insert(step.place);
    }
  }
  return decisions;
}

} // namespace cudalint
