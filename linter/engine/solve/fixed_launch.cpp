#include "engine/solve/fixed_launch.h"

#include "analysis/limits.h"
#include "engine/solve/starting_values.h"

#include "engine/solve/vector_sizes.h"
#include <llvm/ADT/Sequence.h>

namespace cudalint {

bool tellsApart(const KernelRun &run, unsigned axisTrait) {
  return llvm::any_of(run.steps, [&](const Step &step) {
    // A library numbers the threads along all axes, whichever the kernel uses.
    return !step.isCollective && step.kind != Step::Kind::Warp &&
           llvm::any_of(std::array{step.when, step.offset, step.value},
                        [&](Term part) { return part && part->has(axisTrait); });
  });
}

bool worksInWarps(const KernelRun &run) {
  return llvm::any_of(run.steps, [](const Step &step) { return step.kind == Step::Kind::Warp; });
}

std::optional<FixedLaunch> FixedLaunch::make(Terms &terms, const Launch &launch,
                                             const Scenario &scenario) {
  FixedLaunch fixed(terms, launch, Scenario(terms, scenario.values()));
  Scenario sizes(terms, scenario.values());
  const KernelRun &run = *launch.run;
  for (size_t axis = 0; axis < 3; ++axis) {
    fixed.grid[axis] = sizes.valueOf(launch.grid[axis]).value_or(0);
    fixed.block[axis] = sizes.valueOf(launch.block[axis]).value_or(0);
    if (!Range{1, mostBlocks[axis]}.contains(fixed.grid[axis]) ||
        !Range{1, mostThreads[axis]}.contains(fixed.block[axis]))
      return std::nullopt;
    for (const auto &[index, extent] : {std::pair(run.blockIdx[axis], fixed.grid[axis]),
                                        std::pair(run.threadIdx[axis], fixed.block[axis])})
      if (!index->isConstant())
        fixed.scenario.alsoFix(index, terms.tightened(index, {0, extent - 1}));
  }
  for (const Step &step : run.steps)
    if (step.kind == Step::Kind::LoopBegin)
      fixed.scenario.alsoFix(step.value, terms.tightened(step.value, {0, INT32_MAX}));
  return fixed.threadsPerBlock() <= mostThreadsPerBlock ? std::optional(std::move(fixed))
                                                        : std::nullopt;
}

Thread FixedLaunch::threadIn(const Answer &answer) {
  Thread found;
  for (size_t axis = 0; axis < 3; ++axis) {
    found.block[axis] = answer.valueOf(scenario(launch->run->blockIdx[axis])).value_or(0);
    found.thread[axis] = answer.valueOf(scenario(launch->run->threadIdx[axis])).value_or(0);
  }
  return found;
}

Term atOrigin(Terms &terms, Term term) {
  Substitution first(terms);
  Variables coordinates;
  collectVariables(term, OnCoordinates, coordinates);
  for (const Term coordinate : coordinates)
    if (coordinate->kind == Kind::Symbol)
      first.set(coordinate, terms.number(0));
  return first(term);
}

Term dividesExactly(Terms &terms, Term size) {
  llvm::SmallVector<Term, 2> exact;
  forEachSubterm(size, OnHost, [&](Term part) {
    if (part->kind == Kind::Quotient && (*part)[1]->isConstant() &&
        unwrapped((*part)[0])->isVariable())
      exact.push_back(terms.compare(Kind::Equals, terms.remainder((*part)[0], (*part)[1]), 0));
  });
  return terms.all(exact);
}

Question questionFor(Terms &terms, const Trace &trace, const Launch &launch, Buffers buffers) {
  Question question{&trace, launch.order};
  llvm::SmallVector<Term, 16> goals{launch.when};
  const auto keepWithin = [&](Term size, Int most, Int least = 1) {
    if (size && size->has(OnHost) && !llvm::is_contained(question.subjects, size)) {
      question.subjects.push_back(size);
      goals.push_back(terms.both(terms.compare(Kind::AtLeast, size, least),
                                 terms.compare(Kind::AtMost, size, most)));
    }
  };
  const bool isLine = llvm::all_of(llvm::seq(1U, 3U), [&](unsigned axis) {
    return launch.block[axis]->is(1) ||
           (!launch.block[axis]->isConstant() && !tellsApart(*launch.run, onThreadAxis(axis)));
  });
  const Triple usualBlock = isLine                      ? Triple{128, 1, 1}
                            : worksInWarps(*launch.run) ? Triple{lanesPerWarp, 4, 2}
                                                        : Triple{16, 16, 2};
  for (size_t axis = 0; axis < 3; ++axis) {
    keepWithin(launch.grid[axis], mostBlocks[axis]);
    if (const Term blocks = unwrapped(launch.grid[axis]);
        isExtentOfDim3(blocks) && !tellsApart(*launch.run, onBlockAxis(axis)))
      question.preferred[blocks] = 1;
    // Whoever chooses a block's size chooses a power of two.
    const Term extent = launch.block[axis];
    for (const Term part : extent->kind == Kind::Choice ? extent->operands : llvm::ArrayRef(extent))
      if (const Term variable = unwrapped(part); variable->isVariable())
        question.preferred[variable] =
            axis > 0 && !tellsApart(*launch.run, onThreadAxis(axis)) ? 1 : usualBlock[axis];
    keepWithin(extent, mostThreads[axis]);
  }
  keepWithin(terms.multiply(launch.block[0], terms.multiply(launch.block[1], launch.block[2])),
             mostThreadsPerBlock);
  if (launch.sharedBytes->has(OnHost) && !launch.sharedBytes->has(OnHavoc) &&
      trace.sharedOptIns.empty())
    goals.push_back(terms.compare(Kind::AtMost, launch.sharedBytes, sharedBytesWithoutOptIn));
  llvm::SmallPtrSet<Term, 32> seen;
  const auto addSubject = [&](Term subject) {
    if (subject && subject->has(OnHost) && seen.insert(subject).second)
      question.subjects.push_back(subject);
  };
  for (const Step &step : launch.run->steps) {
    if (step.isAccess() && step.object && step.object->space != Space::Shared)
      keepWithin(step.object->size, buffers == Buffers::AnySize ? INT64_MAX : INT32_MAX,
                 buffers == Buffers::MayBeEmpty ? 0 : 1);
    // What a library's kernel asserts of its arguments is the contract that its callers keep.
    if (step.kind == Step::Kind::Assert && !trace.entry->isMain() && step.value->has(OnHost) &&
        !step.value->has(OnCoordinates | OnData | OnHavoc))
      goals.push_back(terms.either(
          step.value, terms.negate(withDataTests(terms, atOrigin(terms, step.when), true))));
    addSubject(step.object ? step.object->size : nullptr);
    addSubject(step.when);
    addSubject(step.offset);
    addSubject(step.isAccess() ? nullptr : step.value);
  }
  llvm::append_range(goals, vectorSizesOf(terms, trace, launch));
  question.goal = terms.all(goals);
  return question;
}

} // namespace cudalint
