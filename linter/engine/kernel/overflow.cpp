// Whether a 32-bit index wraps: with the source's values, or with large inputs where the code shows
// that it expects them.
#include "analysis/limits.h"
#include "analysis/trace/guards.h"
#include "engine/engine.h"
#include "engine/evidence.h"
#include "engine/kernel/index_shapes.h"
#include "engine/kernel/sizes_that_fit.h"
#include "engine/solve/starting_values.h"
#include "engine/witnesses.h"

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

bool isWideSize(Term variable) {
  return variable->type && variable->type->isWideInteger() && variable->role != Role::Overwritten;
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

/// Whether the index only falls as the block's number rises.
bool runsBackwards(const NarrowIndex &index, Term block) {
  bool falls = false;
  bool rises = false;
  forEachSubterm(index.value, OnBlock, [&](Term part) {
    if (part == block)
      return;
    falls |= part->kind == Kind::Sum && coefficientOf(part, block) < 0;
    rises |= llvm::is_contained(part->operands, block) && coefficientOf(part, block) >= 0;
  });
  return falls && !rises;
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
    const bool picksRow = picksRowOfLargeTable(index);
    const Int loaded =
        picksVolume || !picksRow || isVolumeAlone(index) ? smallLoadedIndex : largeLoadedIndex;
    Substitution last = atBlock(index, isLastBlock, loaded);
    // A last increment that wraps ends a loop over an unsigned size, and harms nothing.
    const Term value = last(index.isIncrement ? index.start : index.value);
    Variables inputs;
    collectVariables(value, OnHost, inputs);
    if (!growsWithPlace(index.value))
      return {tried};
    if (value->has(OnData) || anyHas(inputs, OnCarried))
      return {hasStride(index) ? Verdict(Unknown{Reason::UnknownValue, index.place}) : tried};
    const bool isExpected = expectsLargeSizes(index, value, inputs, picksRow);
    const bool isStrided = hasStride(index);
    if (!isExpected &&
        (!isStrided || (!value->has(Nominal) && value->range.high <= limitOf(index))))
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
      if (variable->has(OnHavoc) && !isWideSize(variable) && variable->range.high == UINT16_MAX)
        goals.push_back(terms.compare(Kind::AtMost, variable, UINT16_MAX));
    // An index that is taken apart from the thread's own number comes after that number's wrap.
    if (isStrided && isFromFlatIndex(index))
      goals.push_back(terms.compare(Kind::AtMost, terms.multiply(launch.grid[0], launch.block[0]),
                                    limitOf(index)));
    goals.push_back(rowsLieApart(terms, index));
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
    const bool isTiled = launch.grid[1]->has(OnHost) && !launch.block[1]->is(1);
    const bool hasAbsurdExtent = llvm::any_of(inputs, [&](Term input) {
      return scenario->valueOf(input) > mostThatIsOrdinary(input) ||
             ((isStrided || isTiled) && !llvm::is_contained(trace.elementCounts, input) &&
              scenario->valueOf(input) > largestExtent);
    });
    const bool isAbsurdVector = !isStrided && limitOf(index) * index.elementBytes > largestVector;
    // A value of unknown origin is a size if it is a stride. Otherwise it may well be a constant.
    Variables strides;
    addStrides(index, strides);
    const bool growsUnknown = llvm::any_of(inputs, [&](Term input) {
      return input->has(OnHavoc) && !isWideSize(input) && !countsMultiprocessors(input) &&
             !launch.isSynthetic && scenario->valueOf(input) > smallUnknown &&
             !llvm::is_contained(llvm::map_range(strides, unwrapped), input);
    });
    // A class works its sizes out together, often from the memory that there is.
    const bool takesMembers = !index.value->has(OnData) && llvm::any_of(inputs, [&](Term input) {
      return isOwnMember(trace, input) && scenario->valueOf(input) > smallUnknown;
    });
    Fails fails = failing(*scenario, inputs);
    dropUngrownInputs(fails, *scenario, terms.all(goals), value);
    Variables data;
    collectVariables(index.value, OnData, data);
    llvm::erase_if(data, [](Term value) { return value->has(OnExchange); });
    if (!data.empty())
      fails.witness.inputs.push_back({nameOfLoaded(*launch.run, data.front()),
                                      scenario->valueOf(last(data.front())).value_or(loaded)});
    return {fails.needing(atMost(value, limitOf(index), index.place.spelling()))
                .under(Circumstance::TakesData, index.value->has(OnData))
                .under(Circumstance::SeldomMeant, !isExpected || hasAbsurdExtent ||
                                                      isAbsurdVector || footprint > mostFootprint)
                .under(Circumstance::UnknownValue, growsUnknown)
                .under(Circumstance::UnrelatedInputs, mayBeCapped || takesMembers)
                .under(Circumstance::CallersChoose, !mayBeCapped && !engine.areInputsFree(trace)),
            {&index, reached, footprint, wrappedOnHost(*scenario),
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
      if (variable->role == Role::Block && isInValue && isLast && !runsBackwards(index, variable))
        last.set(variable, terms.add(launch.grid[static_cast<size_t>(variable->value)], -1));
      else if (variable->role == Role::Counter && isInValue && !endsByData(index, variable))
        last.set(variable, terms.symbol(Role::HostCounter, "", {0, UINT16_MAX}));
      else if (variable->role != Role::Data)
        last.set(variable, terms.number(0));
      else if (const Term count = isInValue ? hostBoundOf(terms, variable, index.when) : nullptr)
        last.set(variable, terms.add(count, -1));
      else if (isInValue && !variable->has(OnExchange) && variable->range.high > largeLoadedIndex)
        last.set(variable, terms.number(loaded));
    }
    return last;
  }

  bool picksRowOfLargeTable(const NarrowIndex &index) const {
    if (!hasStride(index, OnData) || !picksRowOfTable(index))
      return false;
    Variables loaded;
    collectVariables(index.value, OnData, loaded);
    return llvm::any_of(loaded, [&](Term value) {
      const std::string load = nameOfLoaded(*launch.run, value);
      return !isCategory(llvm::StringRef(load).split('[').first);
    });
  }

  /// Whether the index is a product of three sizes without what is loaded.
  bool isVolumeAlone(const NarrowIndex &index) const {
    return degreeOf(atBlock(index, true, 0)(index.value), shape) >= 3;
  }

  Place wrappedOnHost(Scenario &scenario) const {
    for (const NarrowIndex &product : trace.narrowProducts)
      if (product.order < launch.order && scenario(product.when)->isTrue() &&
          scenario.valueOf(product.value) > limitOf(product))
        return product.place;
    return {};
  }

  /// Takes out of the witness the inputs that have not grown, and that leave the index as it is.
  void dropUngrownInputs(Fails &fails, Scenario &scenario, Term goal, Term index) const {
    const Scenario::Values &values = scenario.values();
    const std::optional<Int> reached = scenario.valueOf(index);
    for (const Term input : fails.inputs) {
      const Int value = values.lookup(input);
      if (!isSize(input) || value > smallUnknown)
        continue;
      Scenario::Values larger = values;
      larger[input] = smallUnknown * smallUnknown;
      if (Scenario other(terms, larger); other.valueOf(index) == reached && other(goal)->isTrue())
        leaveUnnamed(fails.witness, input, value);
    }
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

  /// Each index asks for the same steps' terms, so they are kept.
  Term asMeant(Term term) {
    Term &known = meant[term];
    if (!known)
      known = withoutAnyWrap(terms, term);
    return known;
  }

  /// How far the kernel would get into all its buffers if nothing wrapped, as far as `last` places
  /// a thread.
  Int bytesReached(Scenario &scenario, Substitution &last) {
    llvm::SmallDenseMap<const Object *, Int> ends;
    for (const Step &step : launch.run->steps)
      if (isGlobalAccess(step) && !step.offset->has(OnData | OnCarried) &&
          !scenario(last(asMeant(step.when)))->isFalse()) {
        const Term end = atOrigin(terms, last(asMeant(step.offset)));
        ends[step.object] = std::max(ends[step.object], scenario.valueOf(end).value_or(0));
      }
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
  bool expectsLargeSizes(const NarrowIndex &index, Term value, Variables inputs,
                         bool picksRow) const {
    collectVariables(index.when, OnHost, inputs);
    const bool isTakenWide = llvm::any_of(inputs, [&](Term input) {
      return isWideSize(input) && llvm::is_contained(takenWide, input);
    });
    if (!hasStride(index) || (index.isIncrement && !index.isWidened))
      return isTakenWide && index.value->has(OnBlock) &&
             (index.isWidened ||
              (index.when->has(OnBlock) &&
               magnitude(coefficientOf(index.value, launch.run->threadIdx[0])) <= 1));
    const bool isRowOfWide = llvm::any_of(inputs, isWideSize) && !isFromFlatIndex(index);
    return index.isWidened || index.isCutDown || isTakenWide ||
           (!launch.isSynthetic && (isRowOfWide || picksRow || hasThreeSizes(index, value)));
  }

  Engine &engine;
  Terms &terms;
  const Trace &trace;
  const Launch &launch;
  unsigned searches = 0;
  std::optional<Question> launched;
  llvm::DenseMap<Term, Term> meant;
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
