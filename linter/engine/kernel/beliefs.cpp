// Where nothing gives a buffer's size or meaning, a kernel's own tests show what it believes. An
// access that ignores such a test contradicts it.
#include "engine/engine.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

bool isGlobal(const Step &step) {
  return step.isAccess() && step.object && step.object->isGlobalMemory();
}

/// A test of a thread's place in the grid against a size.
bool isBound(Term test) {
  return (test->kind == Kind::AtMost || test->kind == Kind::AtLeast) && test->has(OnHost) &&
         test->has(OnBlock | OnCounter) && !test->has(OnData);
}

/// The factor by which `whole` holds all the summands of `part`; 0 if there is none.
Int multipleIn(Term whole, Term part) {
  const llvm::ArrayRef<Term> summands = summandsOf(part);
  const Int factor = coefficientOf(whole, summands[0]) / coefficientOf(part, summands[0]);
  return llvm::all_of(summands,
                      [&](Term summand) {
                        return coefficientOf(whole, summand) ==
                               factor * coefficientOf(part, summand);
                      })
             ? factor
             : 0;
}

/// An unsigned index is wrapped as long as its loops have no known end.
Term withoutWraps(Terms &terms, Term offset) {
  Substitution plain(terms);
  for (const Term part : summandsOf(offset))
    if (part->kind == Kind::Wrap)
      plain.set(part, (*part)[0]);
  return plain(offset);
}

/// Whether `read` has a test against the same size as `bound`, but of some other index.
bool hasLooserBound(FixedLaunch &fixed, const Step &read, Term bound) {
  const Variables size = fixed.scenario.inputsOf({bound});
  bool isLooser = false;
  for (const Term test : conjuncts(read.when)) {
    const Term own = fixed(test);
    if (!isBound(test) || own->isFalse())
      continue;
    // A test of the same index, as at the edge of a stencil, is the read's own bound.
    if ((*test)[0] == (*bound)[0] ||
        (own->isComparison() && multipleIn((*own)[0], (*fixed(bound))[0]) != 0))
      return false;
    const Variables inputs = fixed.scenario.inputsOf({test});
    isLooser |= isSubset(inputs, size) && isSubset(size, inputs) &&
                (test->traits & OnBlock) == (bound->traits & OnBlock);
  }
  return isLooser;
}

/// One access may take the index for a row of the buffer, and another for a column.
bool isOfSameAxis(FixedLaunch &fixed, const Step &one, const Step &other, Term index) {
  const Int stride = multipleIn(fixed(other.offset), index);
  return stride == 0 || stride == multipleIn(fixed(one.offset), index);
}

std::optional<Decision<Contrast>> escapesBound(Engine &engine, FixedLaunch &fixed,
                                               const Step &guarded, Term bound) {
  Terms &terms = engine.terms;
  const Term holds = fixed(bound);
  if (!holds->isComparison() || !holds->has(OnBlock | OnCounter))
    return std::nullopt;
  for (const Step &read : fixed.launch->run->steps) {
    // A buffer that is written beyond the size is often padded on purpose.
    if (!isGlobal(read) || read.writes() || read.object->size || read.offset->has(OnData) ||
        multipleIn(withoutWraps(terms, fixed(read.offset)), (*holds)[0]) *
                (holds->kind == Kind::AtMost ? 1 : -1) <=
            0 ||
        !hasLooserBound(fixed, read, bound) ||
        (read.object == guarded.object && !isOfSameAxis(fixed, read, guarded, (*holds)[0])))
      continue;
    if (const Answer answer = engine.solve(
            *fixed.launch, terms.both(asEvidence(terms, fixed(read.when)), terms.negate(holds))))
      return Decision<Contrast>{
          failing(fixed, fixed.scenario.inputsOf({bound}), {fixed.threadIn(answer)})
              .under(Circumstance::Practice)
              .under(Circumstance::UnknownValue, bound->has(OnCarried)),
          {{&read}, Contrast::Kind::Guard, &guarded},
          read.place};
  }
  return std::nullopt;
}

/// The object whose pointer a condition tests against null, or null.
const Object *testedForNull(Term test) {
  const Term form =
      test->kind == Kind::Differs || test->kind == Kind::Equals ? (*test)[0] : nullptr;
  return form && form->kind == Kind::Opaque && form->operands.size() == 1 ? (*form)[0]->object
                                                                          : nullptr;
}

bool testsForNull(Term when, const Object *object) {
  bool found = false;
  forEachSubterm(when, OnHost, [&](Term part) { found |= testedForNull(part) == object; });
  return found;
}

/// One path tests the pointer, and another that the data or the thread chooses does not.
void addUntestedPointers(Terms &terms, const Run &run, Decisions<Contrast> &decisions) {
  llvm::MapVector<const Object *, const Step *> tested;
  for (const Step &step : run.steps())
    if (isGlobal(step) && llvm::any_of(conjuncts(step.when), [&](Term test) {
          return test->kind == Kind::Differs && testedForNull(test) == step.object;
        }))
      tested.try_emplace(step.object, &step);
  for (const Step &step : run.steps()) {
    const Step *careful = isGlobal(step) ? tested.lookup(step.object) : nullptr;
    if (!careful || careful->place == step.place || testsForNull(step.when, step.object) ||
        testsForNull(run.launch.when, step.object) ||
        !terms.both(step.when, careful->when)->isFalse())
      continue;
    // A flag of its own may say that the pointer is there.
    const auto isOwnFlag = [&](Term test) {
      const Object *other = testedForNull(test);
      return !test->has(OnCoordinates | OnData) &&
             !llvm::is_contained(conjuncts(careful->when), test) &&
             !(other && testsForNull(careful->when, other));
    };
    if (llvm::none_of(conjuncts(step.when), isOwnFlag) &&
        !terms
             .both(withDataTests(terms, step.when, true), withDataTests(terms, careful->when, true))
             ->isFalse())
      decisions.push_back({practice(), {{&step}, Contrast::Kind::NullTest, careful}, step.place});
  }
}

/// Another kernel of the trace skips a loaded index that marks "none", for the same buffer.
void addUntestedSentinels(const Run &run, Decisions<Contrast> &decisions) {
  constexpr size_t mostSiblings = 16;
  const size_t siblings = std::min(mostSiblings, run.trace.runs.size());
  for (const Step &step : run.steps()) {
    if (!isGlobal(step) || !step.offset->has(OnData) || step.offset->has(OnExchange) ||
        step.when->has(OnData))
      continue;
    const auto skipsSentinel = [&](const Step &other) {
      return other.object == step.object && other.offset == step.offset &&
             llvm::any_of(conjuncts(other.when), [&](Term test) {
               return test->kind == Kind::Differs && test->value != 0 &&
                      (*test)[0]->role == Role::Data && coefficientOf(step.offset, (*test)[0]) != 0;
             });
    };
    if (siblings < run.trace.runs.size())
      decisions.push_back({Unknown{Reason::SearchBudget, step.place}});
    for (const KernelRun &sibling :
         llvm::drop_end(run.trace.runs, run.trace.runs.size() - siblings))
      if (const auto other = llvm::find_if(sibling.steps, skipsSentinel);
          other != sibling.steps.end() && sibling.kernel->place != run.kernel().place) {
        decisions.push_back({practice().under(Circumstance::TakesData),
                             {{&step}, Contrast::Kind::Sentinel, &*other},
                             step.place});
        break;
      }
  }
}

/// Buffers of one size are indexed alike, but for one the blocks along `axis` all read one slice.
void addUnmovedSlices(Terms &terms, const Run &run, unsigned axis, Decisions<Contrast> &decisions) {
  llvm::SmallPtrSet<const Object *, 8> moved;
  for (const Step &step : run.steps())
    if (isGlobal(step) && (step.offset->has(onBlockAxis(axis) | OnData) || step.writes()))
      moved.insert(step.object);
  for (const Step &step : moved.size() < 3 ? llvm::ArrayRef<Step>() : run.steps()) {
    if (!isGlobal(step) || moved.contains(step.object) || !step.object->size ||
        !step.offset->has(OnBlock) || !step.offset->has(OnThread))
      continue;
    const auto *other = llvm::find_if(run.steps(), [&](const Step &sibling) {
      if (!isGlobal(sibling) || !sibling.object->size ||
          !terms.equal(sibling.object->size, step.object->size)->isTrue())
        return false;
      return (terms.subtract(sibling.offset, step.offset)->traits & (OnCoordinates | OnData)) ==
             onBlockAxis(axis);
    });
    if (other != run.steps().end() && !run.launch.grid[axis]->is(1))
      decisions.push_back({practice(), {{&step}, Contrast::Kind::Slice, other}, step.place});
  }
}

} // namespace

Decisions<Contrast> decide(Engine &engine, const GuardsAgree &run) {
  constexpr size_t mostBounds = 8;
  llvm::MapVector<Term, const Step *> bounds;
  for (const Step &step : run.steps())
    for (const Term test : isGlobal(step) ? conjuncts(step.when) : llvm::ArrayRef<Term>())
      if (isBound(test) && test->has(OnThread) && !run.launch.isSynthetic)
        bounds.try_emplace(test, &step);
  if (bounds.size() > mostBounds)
    engine.scenarios.shortfall = Reason::SearchBudget;
  for (const auto &[bound, guarded] : bounds.getArrayRef().take_front(mostBounds))
    for (FixedLaunch &fixed : engine.samples(run))
      if (std::optional<Decision<Contrast>> escaped = escapesBound(engine, fixed, *guarded, bound))
        return {*escaped};
  return {{tried}};
}

Decisions<Contrast> decide(Engine &engine, const AccessesAgree &run) {
  Decisions<Contrast> decisions;
  for (const Drift &drift : run.launch.run->drifts)
    decisions.push_back({practice(), {{}, Contrast::Kind::Drift, nullptr, &drift}, drift.place});
  addUntestedPointers(engine.terms, run, decisions);
  addUntestedSentinels(run, decisions);
  for (unsigned axis = 0; axis < 3; ++axis)
    addUnmovedSlices(engine.terms, run, axis, decisions);
  return decisions;
}

} // namespace cudalint
