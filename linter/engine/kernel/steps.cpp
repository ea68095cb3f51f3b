// Obligations that come down to one condition on one step, which no thread may meet.
#include "analysis/terms/rounding.h"
#include "analysis/terms/spelling.h"
#include "analysis/trace/events.h"
#include "engine/engine.h"
#include "engine/witnesses.h"

#include <numeric>

namespace cudalint {
namespace {

/// `goal` is the fault, in a sample's terms. `describe` makes a failure of a thread that meets it.
Decision<OneStep> noThread(Engine &engine, const Run &run, const Step &step,
                           llvm::function_ref<Term(FixedLaunch &)> goal,
                           llvm::function_ref<Fails(FixedLaunch &, const Answer &)> describe) {
  Decision<OneStep> worst{tried, {&step}, step.place};
  if (engine.samples(run).empty())
    worst.verdict = engine.unreached(run.launch);
  for (FixedLaunch &fixed : engine.samples(run)) {
    const Term fault = goal(fixed);
    const Answer answer = engine.solve(run.launch, fault);
    if (answer)
      worst.verdict = describe(fixed, answer);
    else if (answer.isUnknown() && !worst.failure())
      worst.verdict =
          Unknown{fault->has(OnData) ? Reason::DataTest : Reason::HardCondition, step.place};
    if (worst.isClearFailure())
      break;
  }
  return worst;
}

Decision<OneStep> aligned(Engine &engine, const Run &run, const Step &step) {
  Terms &terms = engine.terms;
  const Int alignment = std::min(step.type->alignment, step.object->alignment);
  const Term excess = terms.remainder(step.offset, terms.number(alignment));
  const Term uneven = withoutMultiples(terms, step.offset, alignment);
  if (excess->is(0) || uneven->is(0))
    return {proved};
  if (step.offset->has(OnData))
    return {Unknown{Reason::DataIndex, step.place, step.place.spelling()}};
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
    return {Unknown{Reason::DataIndex, step.place, step.place.spelling()}};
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

/// Whether a region that `#if` left out is in the function, or is another version of it.
bool isVariantOf(Place region, Place function) {
  if (region.file != function.file)
    return false;
  const auto [first, second] = std::minmax(region, function);
  return function.contains(region) ||
         (region.text().contains("__global__") &&
          Place{region.file, first.end, second.begin}.text().find_first_of(";}") ==
              llvm::StringRef::npos);
}
bool hasOtherBuild(const Module &module, const Step &step) {
  return anyActivation(step, [&](const CallSite &site) {
    // The regions of a function in another file are not this module's.
    return site.callee->extent.text().contains("__CUDA_ARCH__") ||
           llvm::any_of(module.skippedRegions,
                        [&](Place region) { return isVariantOf(region, site.callee->extent); });
  });
}

Decision<OneStep> assertHolds(Engine &engine, const Run &run, const Step &step) {
  const Term fails = engine.terms.both(step.when, engine.terms.negate(step.value));
  const auto describe = [&](FixedLaunch &fixed, const Answer &answer) {
    const Variables inputs =
        fixed.scenario.inputsOf({fails, fails->has(OnBlock) ? run.launch.grid[0] : nullptr});
    return failing(fixed, inputs, {fixed.threadIn(answer)})
        .under(Circumstance::UnknownValue, anyHas(inputs, OnHavoc))
        .under(Circumstance::UnreachableMarker,
               step.value->isFalse() &&
                   (!inputs.empty() || hasOtherBuild(engine.analysis.module(), step)));
  };
  return noThread(engine, run, step, [&](FixedLaunch &fixed) { return fixed(fails); }, describe);
}

/// The loaded value that `offset` grows with, past any limit. A mask, a clamp or `%` sets one.
Term unlimitedData(Term offset) {
  if (offset->kind == Kind::Opaque)
    return offset->role == Role::Data && !offset->has(OnExchange) ? offset : nullptr;
  if (offset->kind != Kind::Sum && offset->kind != Kind::Product && offset->kind != Kind::Wrap)
    return nullptr;
  for (const Term part : offset->operands)
    if (const Term data = unlimitedData(part))
      return data;
  return nullptr;
}

} // namespace

Decisions<OneStep> decide(Engine & /*engine*/, const IndexesTested &run) {
  Decisions<OneStep> decisions;
  for (const Step &step : run.steps()) {
    const Term data = step.isAccess() && step.object ? unlimitedData(step.offset) : nullptr;
    if (!data || mentions(step.when, data))
      continue;
    const Term size = step.object->size;
    const bool alwaysFits = size && size->isConstant()
                                ? Range{0, size->value - step.bytes()}.contains(step.offset->range)
                                : Range{0, UINT8_MAX}.contains(data->range);
    if (!alwaysFits)
      decisions.push_back({practice(), {&step}, step.place});
  }
  return decisions;
}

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

Decisions<OneStep> decide(Engine &engine, const AssertsHold &run) {
  if (run.launch.isSynthetic)
    return {{Unknown{Reason::NoLaunch}}};
  Decisions<OneStep> decisions;
  for (const Step &step : run.steps())
    if (step.kind == Step::Kind::Assert)
      decisions.push_back(assertHolds(engine, run, step));
  return decisions;
}

Decisions<OneStep> decide(Engine &engine, const SharedGiven &run) {
  Decisions<OneStep> decisions;
  const Object *shared = run.launch.run->dynamicShared;
  if (!shared || run.launch.isSynthetic || !run.launch.sharedBytes->is(0))
    return decisions;
  for (const Step &step : run.steps())
    if (step.isAccess() && step.object == shared &&
        (decisions.empty() || !decisions.back().isClearFailure()))
      decisions.push_back(noThread(
          engine, run, step,
          [&](FixedLaunch &fixed) { return asEvidence(engine.terms, fixed(step.when)); },
          [&](FixedLaunch &fixed, const Answer &answer) {
            return failing(fixed, {}, {fixed.threadIn(answer)})
                .under(Circumstance::UnknownValue, step.when->has(OnHavoc));
          }));
  return decisions;
}

} // namespace cudalint
