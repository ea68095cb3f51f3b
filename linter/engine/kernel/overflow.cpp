// Whether a 32-bit index wraps: with the source's values, or with large inputs where the code shows
// that it expects them.
#include "analysis/limits.h"
#include "analysis/trace/guards.h"
#include "engine/engine.h"
#include "engine/host/sizes.h"
#include "engine/witnesses.h"

#include "engine/solve/starting_values.h"
#include <llvm/ADT/SetVector.h>
#include <set>

namespace cudalint {
namespace {

/// Stand for an index that is loaded from data: a token's or a cache block's, and an image's in its
/// batch.
constexpr Int largeLoadedIndex = 100'000;
constexpr Int smallLoadedIndex = 15;

/// The memory of a large GPU.
constexpr Int mostFootprint = Int{80} << 30;
/// The bytes of an array that is not cut into rows.
constexpr Int largestVector = Int{24} << 30;
constexpr Int largestExtent = Int{1} << 24;
constexpr Int smallUnknown = 64;

Int limitOf(const NarrowIndex &index) { return Range::ofType(32, index.type->isSigned).high; }

bool isWide(Term variable) {
  return variable->type && variable->type->isWideInteger() && variable->role != Role::Overwritten;
}

/// Whether a block's index or a loaded one is a factor of it, rather than something to choose by.
bool growsWithPlace(Term value) {
  if (value->isVariable())
    return value->role == Role::Block || value->role == Role::Data;
  return value->has(OnBlock | OnData) && value->kind != Kind::Remainder &&
         llvm::any_of(value->operands.drop_front(value->kind == Kind::Choice ? 1 : 0),
                      growsWithPlace);
}

bool isFromFlatIndex(const NarrowIndex &index) {
  bool isTakenApart = false;
  forEachSubterm(index.value, OnBlockX, [&](Term part) {
    isTakenApart |= (part->kind == Kind::Quotient || part->kind == Kind::Remainder) &&
                    (*part)[0]->has(OnBlockX) && (*part)[0]->has(OnThreadX) &&
                    (*part)[1]->has(OnHost);
  });
  return isTakenApart;
}

bool isFromReals(Term value) {
  bool found = false;
  forEachSubterm(value, OnData, [&](Term part) {
    found |= part->isRealVariable() ||
             (part->kind == Kind::Opaque &&
              llvm::any_of(part->operands, std::mem_fn(&TermNode::isRealVariable)));
  });
  return found;
}

/// Whether each block loads an integer of its own, which no size in the kernel bounds.
bool picksRowOfTable(const NarrowIndex &index) {
  Variables loaded;
  collectVariables(index.value, OnData, loaded);
  return llvm::any_of(loaded, [&](Term value) {
    const auto bounds = [&](Term test) {
      return test->isComparison() && coefficientOf((*test)[0], value) != 0 &&
             llvm::any_of(summandsOf((*test)[0]),
                          [](Term part) { return part->has(OnHost) && !part->has(OnData); });
    };
    return value->has(OnBlock) && value->operands.size() == 1 && !isFromReals((*value)[0]) &&
           mentions(index.value, value) && llvm::none_of(conjuncts(index.when), bounds);
  });
}

/// Whether a block's index, rather than a value that is loaded there, is multiplied by a size.
bool growsWithBlock(Term value) {
  return llvm::any_of(summandsOf(unwrapped(value)), [](Term part) {
    return part->kind == Kind::Product && part->has(OnBlock) && !part->has(OnData) &&
           !part->has(OnCounter);
  });
}

std::optional<Decision<Overflow>> withSourceValues(Engine &engine, FixedLaunch &fixed,
                                                   const NarrowIndex &index) {
  Terms &terms = engine.terms;
  const Term value = fixed(index.value);
  if (value->has(OnData) || value->range.high <= limitOf(index))
    return std::nullopt;
  llvm::SmallVector<Term, 8> parts{index.value, index.when};
  for (unsigned axis = 0; axis < 3; ++axis)
    if (index.value->has(onBlockAxis(axis)))
      parts.push_back(fixed.launch->grid[axis]);
  if (!fixed.scenario.inputsOf(parts).empty())
    return std::nullopt;
  const Answer answer = engine.solve(
      *fixed.launch, terms.both(asEvidence(terms, fixed(index.when)),
                                terms.compare(Kind::AtLeast, value, limitOf(index) + 1)));
  if (!answer)
    return std::nullopt;
  return Decision<Overflow>{failing(fixed, {}, {fixed.threadIn(answer)}),
                            {&index, answer.valueOf(value).value_or(0)}};
}

/// The wide variables that the host holds to about the limit of a 32-bit index before the launch.
Variables cappedSizes(const Trace &trace, const Launch &launch) {
  Variables capped;
  const auto addCaps = [&](Term condition) {
    for (const Term part : conjuncts(condition))
      for (const Term way : alternativesOf(part))
        if (way->kind == Kind::AtMost && (*way)[0]->isVariable() &&
            Range{powerOfTwo(30), powerOfTwo(32)}.contains(way->value))
          capped.push_back((*way)[0]);
  };
  addCaps(launch.when);
  for (const Fact &fact : trace.facts)
    if (fact.order < launch.order)
      addCaps(fact.holds);
  return capped;
}

/// Such a product has a finding of its own, and the kernel's index is the next to wrap.
bool isReportedSize(Terms &terms, const Trace &trace, Term product) {
  return !trace.entry->isMain() && llvm::any_of(trace.narrowSizes, [&](const NarrowIndex &size) {
    return size.value == product && llvm::any_of(trace.allocations, [&](const Allocation &made) {
             return isLargeSize(terms, size, made);
           });
  });
}

bool isSizeFromHost(const Variable &parameter, Term argument) {
  return parameter.type->isInteger() && !parameter.type->isEnum && argument->has(OnHost);
}

/// That the launch happens, with nothing on the way to it that wraps or is refused first.
Question launchedWithSizesThatFit(Terms &terms, const Trace &trace, const Launch &launch) {
  Question launched = questionFor(terms, trace, launch, Buffers::AnySize);
  // A size that the host passes as an `int` would overflow there first, so it is not that large.
  for (const auto [parameter, argument] : llvm::zip(launch.kernel->parameters, launch.arguments))
    if (isSizeFromHost(*parameter, argument) && !parameter->type->isWideInteger())
      launched.goal = terms.both(launched.goal,
                                 terms.compare(Kind::AtMost, unwrapped(argument),
                                               Range::ofType(32, parameter->type->isSigned).high));
  // The same goes for a product that it works out on the way.
  constexpr size_t mostProducts = 16;
  llvm::SmallSetVector<Term, 16> fitting;
  for (const NarrowIndex &product : llvm::reverse(trace.narrowProducts))
    if (product.order < launch.order && fitting.size() < mostProducts &&
        terms.implies(launch.when, product.when) && !isReportedSize(terms, trace, product.value))
      fitting.insert(terms.compare(Kind::AtMost, product.value, limitOf(product)));
  // Sizes at which an earlier launch is refused have failed by now.
  for (const Launch &earlier : trace.launches)
    if (earlier.order < launch.order && fitting.size() < 2 * mostProducts)
      for (size_t axis = 0; axis < 3; ++axis)
        for (const auto &[extent, most] : {std::pair(earlier.grid[axis], mostBlocks[axis]),
                                           std::pair(earlier.block[axis], mostThreads[axis])})
          if (extent->has(OnHost) && most < INT32_MAX && terms.implies(launch.when, earlier.when))
            fitting.insert(terms.compare(Kind::AtMost, extent, most));
  launched.goal = terms.both(launched.goal, terms.all(fitting.getArrayRef()));
  return launched;
}

/// Searches for large inputs, with the first thread of the last block.
class LargeInputs {
public:
  LargeInputs(Engine &engine, const Trace &trace, const Launch &launch)
      : engine(engine), terms(engine.terms), trace(trace), launch(launch) {
    for (const Term extent : launch.block)
      collectVariables(extent, OnHost, shape);
    for (const auto [parameter, argument] : llvm::zip(launch.kernel->parameters, launch.arguments))
      if (isSizeFromHost(*parameter, argument) && parameter->type->isWideInteger())
        collectVariables(argument, OnHost, takenWide);
  }

  Decision<Overflow> find(const NarrowIndex &index) {
    constexpr unsigned mostSearches = 12;
    // A grid may have more blocks than there is work, and a loaded index is as large in the first.
    const bool isLastBlock = !hasStride(index, OnData) || growsWithBlock(index.value);
    const bool picksVolume =
        index.value->has(OnData) &&
        degreeOf(atBlock(index, false, smallLoadedIndex)(index.value), shape) >= 3;
    const Int loaded = picksVolume || !picksRowOfTable(index) ? smallLoadedIndex : largeLoadedIndex;
    Substitution last = atBlock(index, isLastBlock, loaded);
    // A last increment that wraps ends a loop over an unsigned size, and harms nothing.
    const Term value = last(index.isIncrement ? index.start : index.value);
    Variables inputs;
    collectVariables(value, OnHost, inputs);
    if (!growsWithPlace(index.value))
      return {tried};
    if (value->has(OnData) || anyHas(inputs, OnCarried))
      return {hasStride(index) ? Verdict(Unknown{Reason::UnknownValue, index.place}) : tried};
    const bool isExpected = expectsLargeSizes(index, value, inputs);
    const bool isStrided = hasStride(index);
    if (!isExpected && (!isStrided || value->range.high <= limitOf(index)))
      return {tried};
    // Only `--strict` would show the witness, so nothing else pays for its search.
    if (!isExpected && !engine.analysis.options.strict)
      return {Needs{Reason::UncheckedLimit, atMost(value, limitOf(index), index.place.spelling())},
              {},
              index.place};
    if (++searches > mostSearches)
      return {Unknown{Reason::SearchBudget, index.place}};
    if (!launched)
      launched = launchedWithSizesThatFit(terms, trace, launch);
    // Sizes grow. A narrow value of unknown meaning, such as a count of blocks, stays ordinary.
    llvm::SmallVector<Term, 8> goals{launched->goal, withDataTests(terms, last(index.when), true)};
    for (const Term variable : terms.hostVariables(terms.both(goals[0], terms.isNonZero(value))))
      if (variable->has(OnHavoc) && !isWide(variable) && variable->range.high == UINT16_MAX)
        goals.push_back(terms.compare(Kind::AtMost, variable, UINT16_MAX));
    // An index that is taken apart from the thread's own number comes after that number's wrap.
    if (isStrided && isFromFlatIndex(index))
      goals.push_back(terms.compare(Kind::AtMost, terms.multiply(launch.grid[0], launch.block[0]),
                                    limitOf(index)));
    const auto beyond = [&](Int most) {
      Question question = *launched;
      question.goal = terms.all(goals);
      question.growing = value;
      question.beyond = most;
      return engine.scenarios.find(question, Sample::Round);
    };
    // What wraps only within a block's length of the limit takes no ordinary size.
    std::optional<Scenario> scenario = beyond(limitOf(index) + (limitOf(index) / 4));
    if (!scenario)
      return {engine.scenarios.whyNotFound(trace, index.place)};
    if (std::optional<Scenario> first = beyond(limitOf(index)))
      scenario = std::move(first);
    const Int reached = scenario->valueOf(value).value_or(0);
    // Loaded data that led beyond the whole buffer would be a fault long before it wrapped.
    if (const std::optional<Int> size =
            index.object ? scenario->valueOf(index.object->size) : std::nullopt;
        size && *size < reached && index.value->has(OnData) && !isPool(*index.object))
      return {tried};
    for (unsigned axis = 0; axis < 3; ++axis)
      if (index.value->has(onBlockAxis(axis)))
        collectVariables(launch.grid[axis], OnHost, inputs);
    for (const Term test : conjuncts(index.when))
      if (test->has(index.value->traits & OnCoordinates))
        collectVariables(test, OnHost, inputs);
    // A cap on some other size, such as a tensor's count of elements, bounds these in ways unseen.
    const Variables used = scenario->inputsOf(
        {index.value, index.when, launch.grid[0], launch.grid[1], launch.grid[2]});
    const bool mayBeCapped =
        !isSubset(cappedSizes(trace, launch), index.isIncrement ? Variables() : used);
    const Int footprint = std::max(
        {reached * bytesPerIndex(index), bytesReached(*scenario, last), bytesHeld(*scenario)});
    // A count of rows passes this only if something keeps the rows very short.
    const bool hasAbsurdExtent = llvm::any_of(inputs, [&](Term input) {
      return scenario->valueOf(input) > mostThatIsOrdinary(input) ||
             (isStrided && !llvm::is_contained(trace.elementCounts, input) &&
              scenario->valueOf(input) > largestExtent);
    });
    const bool isAbsurdVector = !isStrided && limitOf(index) * index.elementBytes > largestVector;
    // A value of unknown origin is a size if it is a stride. Otherwise it may well be a constant.
    Variables strides;
    addStrides(index, strides);
    const bool growsUnknown = llvm::any_of(inputs, [&](Term input) {
      return input->has(OnHavoc) && !isWide(input) && !launch.isSynthetic &&
             scenario->valueOf(input) > smallUnknown &&
             !llvm::is_contained(llvm::map_range(strides, unwrapped), input);
    });
    // A class works its sizes out together, often from the memory that there is.
    const bool takesMembers = !index.value->has(OnData) && llvm::any_of(inputs, [&](Term input) {
      return isOwnMember(trace, input) && scenario->valueOf(input) > smallUnknown;
    });
    Fails fails = failing(*scenario, inputs);
    if (index.value->has(OnData))
      fails.witness.inputs.push_back({"the loaded index", loaded});
    return {fails.needing(atMost(value, limitOf(index), index.place.spelling()))
                .under(Circumstance::TakesData, index.value->has(OnData))
                .under(Circumstance::SeldomMeant, !isExpected || hasAbsurdExtent ||
                                                      isAbsurdVector || footprint > mostFootprint)
                .under(Circumstance::UnknownValue, growsUnknown)
                .under(Circumstance::UnrelatedInputs, mayBeCapped || takesMembers)
                .under(Circumstance::CallersChoose, !mayBeCapped && !engine.areInputsFree(trace)),
            {&index, reached, footprint,
             scenario->valueOf(last(index.start)).value_or(infinity) <= limitOf(index)},
            index.place};
  }

private:
  Substitution atBlock(const NarrowIndex &index, bool isLast, Int loaded) const {
    Substitution last(terms);
    Variables variables;
    for (const Term part : {index.value, index.when})
      collectVariables(part, OnCoordinates | OnData, variables);
    for (const Term variable : variables) {
      const bool isInValue = mentions(index.value, variable);
      if (variable->role == Role::Block && isInValue && isLast)
        last.set(variable, terms.add(launch.grid[static_cast<size_t>(variable->value)], -1));
      else if (variable->role == Role::Counter && isInValue && !endsByData(index, variable))
        last.set(variable, terms.symbol(Role::HostCounter, "", {0, UINT16_MAX}));
      else if (variable->role != Role::Data)
        last.set(variable, terms.number(0));
      else if (isInValue && !variable->has(OnExchange) && variable->range.high > largeLoadedIndex)
        last.set(variable, terms.number(loaded));
    }
    return last;
  }

  /// Whether the caller's buffer has an extent that nothing in the launch depends on, as a cache
  /// has its pages.
  bool isPool(const Object &buffer) const {
    const auto isUnused = [&](Term extent) {
      const auto usesIt = [&](Term part) {
        return llvm::is_contained(terms.hostVariables(part), extent);
      };
      return llvm::none_of(launch.arguments, usesIt) && llvm::none_of(launch.grid, usesIt);
    };
    return buffer.isOutside && llvm::any_of(terms.hostVariables(buffer.size), isUnused);
  }

  static bool endsByData(const NarrowIndex &index, Term counter) {
    return llvm::any_of(conjuncts(index.when), [&](Term test) {
      const auto isLoadedAtCounter = [&](Term part) {
        return part->has(OnData) || !mentions(part, counter);
      };
      return test->has(OnData) && mentions(test, counter) &&
             !(test->isComparison() && llvm::all_of(summandsOf((*test)[0]), isLoadedAtCounter));
    });
  }

  /// One element of each buffer that the index picks from.
  Int bytesPerIndex(const NarrowIndex &index) const {
    llvm::SmallDenseMap<const Object *, Int> elements;
    for (const NarrowIndex &other : launch.run->narrowIndexes)
      if (other.value == index.value)
        elements[other.object] = other.elementBytes;
    return llvm::sum_of(llvm::make_second_range(elements), Int{0});
  }

  /// How far the kernel gets into all its buffers, as far as `last` places a thread.
  Int bytesReached(Scenario &scenario, Substitution &last) const {
    llvm::SmallDenseMap<const Object *, Int> ends;
    for (const Step &step : launch.run->steps)
      if (isGlobalAccess(step) && !step.offset->has(OnData | OnCarried) &&
          !scenario(last(step.when))->isFalse())
        ends[step.object] =
            std::max(ends[step.object], scenario.valueOf(last(step.offset)).value_or(0));
    return llvm::sum_of(llvm::make_second_range(ends), Int{0});
  }

  /// In the GPU's buffers at the time of the launch, whether the kernel uses them or not.
  Int bytesHeld(Scenario &scenario) const {
    const auto hasHappened = [&](const Event &event) {
      return event.order < launch.order && scenario(event.when)->isTrue();
    };
    llvm::SmallPtrSet<const Object *, 16> buffers;
    for (const Allocation &made : trace.allocations)
      if (made.object->isGlobalMemory() && hasHappened(made))
        buffers.insert(made.object);
    for (const TensorUse &use : trace.tensorUses)
      if (use.buffer && hasHappened(use))
        buffers.insert(use.buffer);
    for (const Release &release : trace.releases)
      if (hasHappened(release))
        buffers.erase(release.object);
    Int bytes = 0;
    for (const Object *buffer : buffers)
      bytes += scenario.valueOf(buffer->size ? buffer->size : buffer->denseSize).value_or(0);
    return bytes;
  }

  /// Adds the factors, known only at run time, of a thread's place or of what has `traits`.
  void addStrides(const NarrowIndex &index, Variables &strides,
                  unsigned traits = OnBlock | OnData) const {
    forEachSubterm(index.value, traits, [&](Term part) {
      if (part->kind == Kind::Product)
        for (const Term factor : part->operands)
          if (factor->has(OnHost) && !factor->has(OnCoordinates | OnData) &&
              !llvm::is_contained(launch.block, factor) && !llvm::is_contained(strides, factor))
            strides.push_back(factor);
    });
  }

  bool hasStride(const NarrowIndex &index, unsigned traits = OnBlock | OnData) const {
    Variables strides;
    addStrides(index, strides, traits);
    return !strides.empty();
  }

  /// Whether the buffer has three dimensions: by one product, or by two strides that are added on.
  bool hasThreeSizes(const NarrowIndex &index, Term value) const {
    if (degreeOf(value, shape) >= 3)
      return true;
    Variables strides;
    for (const NarrowIndex &other : launch.run->narrowIndexes)
      if (index.object && other.object == index.object && other.place.file == index.place.file &&
          other.stack == index.stack && other.when == index.when)
        addStrides(other, strides);
    return llvm::count_if(strides, [](Term stride) { return unwrapped(stride)->isVariable(); }) >=
           2;
  }

  /// `value` is the index in the last block, and `inputs` are its variables.
  bool expectsLargeSizes(const NarrowIndex &index, Term value, Variables inputs) const {
    collectVariables(index.when, OnHost, inputs);
    const bool isTakenWide = llvm::any_of(
        inputs, [&](Term input) { return isWide(input) && llvm::is_contained(takenWide, input); });
    if (!hasStride(index) || (index.isIncrement && !index.isWidened))
      return isTakenWide && index.value->has(OnBlock) &&
             (index.isWidened ||
              (index.when->has(OnBlock) &&
               magnitude(coefficientOf(index.value, launch.run->threadIdx[0])) <= 1));
    const bool isRowOfWide = llvm::any_of(inputs, isWide) && !isFromFlatIndex(index);
    return index.isWidened || isTakenWide ||
           (!launch.isSynthetic &&
            (isRowOfWide || (hasStride(index, OnData) && picksRowOfTable(index)) ||
             hasThreeSizes(index, value)));
  }

  Engine &engine;
  Terms &terms;
  const Trace &trace;
  const Launch &launch;
  unsigned searches = 0;
  std::optional<Question> launched;
  Variables shape;     ///< What the block's extents are made of.
  Variables takenWide; ///< What the kernel's 64-bit parameters are made of.
};

} // namespace

Decisions<Overflow> decide(Engine &engine, const IndexesFit &run) {
  const llvm::ArrayRef<NarrowIndex> indexes = run.launch.run->narrowIndexes;
  if (indexes.empty())
    return {{proved}};
  for (FixedLaunch &fixed : engine.samples(run).take_front())
    for (const NarrowIndex &index : indexes)
      if (std::optional<Decision<Overflow>> wrapped = withSourceValues(engine, fixed, index))
        return {*wrapped};
  LargeInputs search(engine, run.trace, run.launch);
  llvm::SmallPtrSet<Term, 16> searched;
  std::set<Place> failed;
  Decisions<Overflow> decisions{{tried}};
  for (const NarrowIndex &index : indexes) {
    if (failed.contains(index.place) || !searched.insert(index.value).second)
      continue;
    Decision<Overflow> decision = search.find(index);
    if (decision.failure())
      failed.insert(index.place);
    // Once one index wraps, the kernel is not passed off as checked.
    if (decision.failure() || (failed.empty() && !std::holds_alternative<Holds>(decision.verdict)))
      decisions.push_back(std::move(decision));
  }
  return decisions;
}

} // namespace cudalint
