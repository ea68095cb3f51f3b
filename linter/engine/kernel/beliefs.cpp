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
  const auto isTestedAs = [](Kind kind, const Step &step) {
    return isGlobal(step) && llvm::any_of(conjuncts(step.when), [&](Term test) {
             return test->kind == kind && testedForNull(test) == step.object;
           });
  };
  // After `if (p) p += start`, a use has a path of its own for the null pointer.
  std::set<Place> usedWhenNull;
  for (const Step &step : run.steps())
    if (isTestedAs(Kind::Equals, step))
      usedWhenNull.insert(step.place);
  llvm::MapVector<const Object *, const Step *> tested;
  for (const Step &step : run.steps())
    if (isTestedAs(Kind::Differs, step) && !usedWhenNull.contains(step.place))
      tested.try_emplace(step.object, &step);
  for (const Step &step : run.steps()) {
    const Step *careful = isGlobal(step) ? tested.lookup(step.object) : nullptr;
    const bool isNull = isTestedAs(Kind::Equals, step);
    if (!careful || careful->place == step.place ||
        (!isNull && testsForNull(step.when, step.object)) ||
        testsForNull(run.launch.when, step.object) ||
        !terms.both(step.when, careful->when)->isFalse())
      continue;
    // A flag of its own may say that the pointer is there.
    const auto isOwnFlag = [&](Term test) {
      const Object *other = testedForNull(test);
      return !test->has(OnCoordinates | OnData) &&
             !llvm::is_contained(conjuncts(careful->when), test) &&
             !(other && testsForNull(careful->when, other)) &&
             !(isNull && isSubset(terms.hostVariables(test), terms.hostVariables(careful->when)));
    };
    if (llvm::none_of(conjuncts(step.when), isOwnFlag) &&
        (isNull || !terms
                        .both(withDataTests(terms, step.when, true),
                              withDataTests(terms, careful->when, true))
                        ->isFalse()))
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

/// Whether a thread may get several elements, however the host has rounded.
bool isCapped(const Launch &launch) {
  const Term blocks = unwrapped(launch.grid[0]);
  return blocks->kind == Kind::Min || blocks->kind == Kind::Choice ||
         (blocks->isConstant() && blocks->shape == Shape::Plain);
}

/// In a grid-stride loop that works on each element, one that is to be skipped ends the thread.
void addEarlyReturns(Terms &terms, const Run &run, size_t begin, Decisions<Contrast> &decisions) {
  const Step &loop = run.steps()[begin];
  const llvm::ArrayRef<Step> body = run.steps().take_front(loop.loopEnd).drop_front(begin + 1);
  const auto isPerElement = [&](Term term) {
    return term->has(OnBlock) && term->has(OnThread) && mentions(term, loop.value);
  };
  const auto marksElement = [&](Term test) {
    return test->isComparison() && (*test)[0]->role == Role::Data && !test->has(OnExchange) &&
           isPerElement(test) && (test->kind == Kind::Equals || test->value == -1);
  };
  if (llvm::none_of(conjuncts(loop.when),
                    [&](Term test) { return isBound(test) && isPerElement(test); }))
    return;
  for (const Step &leave : body) {
    // A search records what it has found, and is then done.
    if (leave.kind != Step::Kind::Leave || llvm::none_of(conjuncts(leave.when), marksElement) ||
        llvm::any_of(body, [&](const Step &step) {
          return step.writes() && isGlobal(step) && !isPerElement(step.offset) &&
                 terms.implies(step.when, leave.when);
        }))
      continue;
    const Step *work = std::find_if(&leave, body.end(), [&](const Step &step) {
      return isGlobal(step) && step.writes() && isPerElement(step.offset);
    });
    if (work != body.end())
      decisions.push_back({practice().under(Circumstance::TakesData),
                           {{&leave}, Contrast::Kind::EarlyReturn, work},
                           leave.place});
  }
}

/// The only bounds on a write are joined so that one of them is enough.
void addEitherBounds(Terms &terms, const Run &run, Decisions<Contrast> &decisions) {
  const auto isUpperBound = [&](Term test) {
    if (!isBound(test) || !test->has(OnThread))
      return false;
    // The size is what stands alone in the test.
    return llvm::any_of(summandsOf((*test)[0]), [&](Term part) {
      return !part->has(OnCoordinates) &&
             (coefficientOf((*test)[0], part) > 0) == (test->kind == Kind::AtLeast);
    });
  };
  for (const Step &step : run.steps()) {
    const auto tests = llvm::to_vector(llvm::make_filter_range(conjuncts(step.when), [](Term test) {
      return test->has(OnThread | OnBlock) && !test->has(OnData);
    }));
    if (!isGlobal(step) || !step.writes() || step.object->size || tests.size() != 1 ||
        tests[0]->kind != Kind::Or || !llvm::all_of(tests[0]->operands, isUpperBound) ||
        (step.offset->traits & tests[0]->traits & OnBlock) != (tests[0]->traits & OnBlock) ||
        !step.offset->has(OnThread))
      continue;
    const Term first = (*tests[0])[0];
    const Term second = (*tests[0])[1];
    // Two tests of one index only say which of two sizes is the larger.
    if (llvm::any_of(summandsOf(terms.linear({(*first)[0], (*second)[0]},
                                             {1, first->kind == second->kind ? -1 : 1}, 0)),
                     [](Term part) { return part->has(OnCoordinates); })) {
      const Step *guard = std::find_if(run.steps().begin(), &step, [&](const Step &leave) {
        return leave.kind == Step::Kind::Leave && leave.when == terms.negate(tests[0]);
      });
      return decisions.push_back(
          {practice(), {{&step}, Contrast::Kind::EitherBound, guard}, step.place});
    }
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
  addEitherBounds(engine.terms, run, decisions);
  for (const auto [index, step] : llvm::enumerate(run.steps()))
    if (step.kind == Step::Kind::LoopBegin && isCapped(run.launch))
      addEarlyReturns(engine.terms, run, index, decisions);
  for (unsigned axis = 0; axis < 3; ++axis)
    addUnmovedSlices(engine.terms, run, axis, decisions);
  return decisions;
}

} // namespace cudalint
