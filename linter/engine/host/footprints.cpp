#include "engine/host/footprints.h"

#include "analysis/trace/events.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// The bytes of its object that a use touches, under one scenario.
class Footprint {
public:
  Footprint(Engine &engine, const Use &use, Scenario &scenario)
      : engine(engine), use(use), scenario(scenario) {
    if (use.launch)
      fixed = FixedLaunch::make(engine.terms, *use.launch, scenario);
  }

  /// One byte within `range` that it certainly touches.
  std::optional<Int> touches(Range range) {
    Terms &terms = engine.terms;
    if (!use.launch) {
      const std::optional<Int> start = scenario.valueOf(use.offset);
      const Int length = scenario.valueOf(use.length).value_or(1);
      isOpen |= !start;
      const Range common = start ? range.intersect({*start, *start + length - 1}) : Range{1, 0};
      return common.isEmpty() ? std::nullopt : std::optional(common.low);
    }
    isOpen |= !fixed;
    for (const Step *step : fixed ? stepsOf(use) : llvm::SmallVector<const Step *, 4>()) {
      const Term offset = (*fixed)(step->offset);
      const Term goal =
          terms.all({asEvidence(terms, (*fixed)(step->when)),
                     terms.compare(Kind::AtLeast, offset, range.low - step->bytes() + 1),
                     terms.compare(Kind::AtMost, offset, range.high)});
      const Answer answer = engine.solve(*use.launch, goal);
      if (answer)
        return std::max(range.low, answer.valueOf(offset).value_or(0));
      isOpen |= answer.isUnknown() || step->when->has(OnData);
    }
    return std::nullopt;
  }

  bool isOpen = false; ///< It may touch more than `touches` found.

private:
  Engine &engine;
  const Use &use;
  Scenario &scenario;
  std::optional<FixedLaunch> fixed;
};

bool isAtomicOnly(const Use &use) {
  return use.launch && llvm::all_of(stepsOf(use), [](const Step *step) {
           return step->kind == Step::Kind::Atomic;
         });
}

} // namespace

Verdict staysApart(Engine &engine, const Trace &trace, const Use &earlier, const Use &later) {
  Terms &terms = engine.terms;
  if (!mayBothHappen(terms, earlier, later) || (isAtomicOnly(earlier) && isAtomicOnly(later)))
    return proved;
  if (terms.given(earlier.when, later.when)->has(OnHavoc))
    return Fails().under(Circumstance::UnknownValue);
  Question question{&trace, later.order, terms.both(earlier.when, later.when)};
  llvm::SmallVector<Term, 4> offsets;
  for (const Use *use : {&earlier, &later}) {
    llvm::append_range(question.subjects, std::array{use->offset, use->length});
    offsets.push_back(use->offset);
    if (!use->launch)
      continue;
    const Question launched = questionFor(terms, trace, *use->launch);
    question.goal = terms.both(question.goal, launched.goal);
    llvm::append_range(question.subjects, launched.subjects);
    for (const auto &preference : launched.preferred)
      question.preferred.insert(preference);
    // Where the first thread starts is what may keep two launches apart.
    Substitution first(terms);
    Variables coordinates;
    for (const Step *step : stepsOf(*use))
      collectVariables(step->offset, OnCoordinates, coordinates);
    for (const Term coordinate : coordinates)
      first.set(coordinate, terms.number(0));
    for (const Step *step : stepsOf(*use))
      offsets.push_back(first(step->offset));
  }
  std::optional<Scenario> scenario = engine.scenarios.find(question, Sample::Source);
  if (!scenario)
    return engine.scenarios.whyNotFound(trace, later.place);
  Footprint first(engine, earlier, *scenario);
  Footprint second(engine, later, *scenario);
  const auto startsInside = [](Footprint &one, Footprint &other) {
    const std::optional<Int> start = one.touches({0, INT64_MAX});
    return start && other.touches({*start, *start});
  };
  if (!startsInside(first, second) && !startsInside(second, first))
    return first.isOpen || second.isOpen ? Verdict(Unknown{Reason::HardCondition, later.place})
                                         : tried;
  // A kernel that only polls the memory is waiting for this very write.
  const bool isAwaited = later.by == Use::By::Host && earlier.launch && !earlier.isWrite &&
                         llvm::all_of(stepsOf(earlier), std::mem_fn(&Step::isPolling));
  // The copy is nearly always done by then.
  return failing(*scenario, scenario->inputsOf({terms.given(earlier.when, later.when)}))
      .under(Circumstance::OwnProtocol, isAwaited)
      .under(Circumstance::Practice, earlier.isStaged)
      .under(Circumstance::UnrelatedInputs,
             !scenario->inputsOf(offsets).empty() && !llvm::all_equal(offsets));
}

} // namespace cudalint
