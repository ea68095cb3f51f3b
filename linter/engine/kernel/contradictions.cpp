// Accesses and returns that contradict the rest of their kernel, whatever the sizes.
#include "analysis/trace/events.h"
#include "engine/kernel/beliefs.h"
#include "engine/kernel/slips.h"
#include "engine/witnesses.h"
#include "model/walk.h"

namespace cudalint {
namespace {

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

/// Whether a template's flag decides about one step, and not about the other.
bool hasOwnConstantFlag(const Step &step, const Step &other) {
  return anyNode(step.stack->callee->body, [&](const Node &node) {
    if (node.op != Op::If || !node.place.contains(step.place) || node.place.contains(other.place))
      return false;
    const Node &test = underConversions(node[0]);
    return underConversions(test.op == Op::Not ? test[0] : test).op == Op::Integer;
  });
}

/// One path tests the pointer, and another that the data or the thread chooses does not.
void addUntestedPointers(Terms &terms, const Run &run, Decisions<Contrast> &decisions) {
  const auto isTestedAs = [](Kind kind, const Step &step) {
    return isGlobalAccess(step) && llvm::any_of(conjuncts(step.when), [&](Term test) {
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
    const Step *careful = isGlobalAccess(step) ? tested.lookup(step.object) : nullptr;
    if (!careful || careful->place == step.place)
      continue;
    const bool isNull = isTestedAs(Kind::Equals, step);
    if ((!isNull && testsForNull(step.when, step.object)) ||
        testsForNull(run.launch.when, step.object) || mayBothHappen(terms, step, *careful))
      continue;
    // A flag of its own may say that the pointer is there.
    const auto isOwnFlag = [&](Term test) {
      const Object *other = testedForNull(test);
      return !test->has(OnCoordinates | OnData) &&
             !llvm::is_contained(conjuncts(careful->when), test) &&
             !(other && testsForNull(careful->when, other)) &&
             !(isNull && isSubset(terms.hostVariables(test), terms.hostVariables(careful->when)));
    };
    if (llvm::none_of(conjuncts(step.when), isOwnFlag) && !hasOwnConstantFlag(step, *careful) &&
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
    if (!isGlobalAccess(step) || !step.offset->has(OnData) || step.offset->has(OnExchange) ||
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
    if (isGlobalAccess(step) && (step.offset->has(onBlockAxis(axis) | OnData) || step.writes()))
      moved.insert(step.object);
  for (const Step &step : moved.size() < 3 ? llvm::ArrayRef<Step>() : run.steps()) {
    if (!isGlobalAccess(step) || moved.contains(step.object) || !step.object->size ||
        !step.offset->has(OnBlock) || !step.offset->has(OnThread))
      continue;
    const auto *other = llvm::find_if(run.steps(), [&](const Step &sibling) {
      if (!isGlobalAccess(sibling) || !sibling.object->size ||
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
          return step.writes() && isGlobalAccess(step) && !isPerElement(step.offset) &&
                 terms.implies(step.when, leave.when);
        }))
      continue;
    const Step *work = std::find_if(&leave, body.end(), [&](const Step &step) {
      return isGlobalAccess(step) && step.writes() && isPerElement(step.offset);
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
    if (!isGlobalAccess(step) || !step.writes() || step.object->size || !step.offset->has(OnThread))
      continue;
    const auto tests = testsIn(
        step.when, [](Term test) { return test->has(OnThread | OnBlock) && !test->has(OnData); });
    if (tests.size() != 1 || tests[0]->kind != Kind::Or ||
        !llvm::all_of(tests[0]->operands, isUpperBound) ||
        (step.offset->traits & tests[0]->traits & OnBlock) != (tests[0]->traits & OnBlock))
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

/// The size that `when` holds an index below, or null.
Term sizeAbove(Terms &terms, Term index, Term when) {
  for (const Term test : conjuncts(when))
    for (const Term size : isBound(test) ? terms.hostVariables(test) : llvm::ArrayRef<Term>())
      if (size->role == Role::Input && terms.less(index, size) == test)
        return size;
  return nullptr;
}

/// In `row * width + column`, it is the row that is held below the width, and the column below
/// something else.
void addSwappedBounds(Terms &terms, const Run &run, Decisions<Contrast> &decisions) {
  for (const Step &step : run.steps()) {
    if (!isGlobalAccess(step) || step.object->size || step.offset->has(OnData))
      continue;
    const auto *rows = llvm::find_if(summandsOf(step.offset), [&](Term part) {
      return part->kind == Kind::Product && coefficientOf(step.offset, part) == step.bytes();
    });
    if (rows == summandsOf(step.offset).end())
      continue;
    const bool isWidthFirst = (**rows)[0]->isVariable();
    const Term width = (**rows)[isWidthFirst ? 0 : 1];
    const Term row = unwrapped((**rows)[isWidthFirst ? 1 : 0]);
    if (sizeAbove(terms, row, step.when) != unwrapped(width))
      continue;
    const Term column = terms.divide(terms.linear({step.offset, *rows}, {1, -step.bytes()}, 0),
                                     terms.number(step.bytes()));
    if (const Term height = sizeAbove(terms, unwrapped(column), step.when);
        height && height != unwrapped(width) &&
        !terms.implies(step.when, terms.less(row, height)) &&
        !terms.implies(step.when, terms.less(column, width)) &&
        llvm::none_of(checksBefore(run.trace, run.launch), [&](Term test) {
          return isSubset({unwrapped(width), height}, terms.hostVariables(test)) &&
                 test->isComparison();
        }))
      return decisions.push_back({practice().under(Circumstance::TakesInput),
                                  {{&step}, Contrast::Kind::SwappedBounds, &step},
                                  step.place});
  }
}

/// Where data makes a thread give up, it marks that in an output. One such return does not.
void addSkippedOutputs(Terms &terms, const Run &run, Decisions<Contrast> &decisions) {
  const auto exits = llvm::make_filter_range(run.steps(), [](const Step &step) {
    return step.kind == Step::Kind::Leave && step.when->has(OnData) && !step.when->has(OnCounter);
  });
  llvm::MapVector<const Object *, llvm::SmallVector<const Step *, 2>> marks;
  for (const Step &exit : exits)
    for (const Step &step : llvm::make_range(run.steps().begin(), &exit))
      if (step.kind == Step::Kind::Write && step.when == exit.when && isGlobalAccess(step) &&
          step.offset->has(OnThread) &&
          (marks[step.object].empty() || marks[step.object].back()->when != exit.when))
        marks[step.object].push_back(&step);
  for (const auto &[output, made] : marks)
    for (const Step &exit : exits) {
      const auto writesOnItsWay = [&](const Step &step) {
        return step.writes() && step.object == output && mayBothHappen(terms, step, exit);
      };
      // A return ahead of all the marks may be for threads that have no element.
      if (made.size() > 1 && exit.order > made.front()->order &&
          llvm::none_of(run.steps(), writesOnItsWay))
        decisions.push_back({practice().under(Circumstance::TakesData),
                             {{&exit}, Contrast::Kind::SkippedOutput, made.front()},
                             exit.place});
    }
}

} // namespace

Decisions<Contrast> decide(Engine &engine, const AccessesAgree &run) {
  Decisions<Contrast> decisions;
  for (const Drift &drift : run.launch.run->drifts)
    decisions.push_back({practice(), {{}, Contrast::Kind::Drift, nullptr, &drift}, drift.place});
  addUntestedPointers(engine.terms, run, decisions);
  addUntestedSentinels(run, decisions);
  addEitherBounds(engine.terms, run, decisions);
  addSwappedBounds(engine.terms, run, decisions);
  addSkippedOutputs(engine.terms, run, decisions);
  addSlips(engine.terms, run, decisions);
  for (const auto [index, step] : llvm::enumerate(run.steps()))
    if (step.kind == Step::Kind::LoopBegin && isCapped(run.launch))
      addEarlyReturns(engine.terms, run, index, decisions);
  for (unsigned axis = 0; axis < 3; ++axis)
    addUnmovedSlices(engine.terms, run, axis, decisions);
  return decisions;
}

} // namespace cudalint
