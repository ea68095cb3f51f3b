#include "repro/data.h"

namespace cudalint {
namespace {

constexpr size_t mostSteps = 16;
constexpr size_t mostBuffers = 6;

/// Rising values make the ranges that loops run over; the others pass tests and leave bounds.
std::vector<Pattern> candidatesFor(const Type *type) {
  if (type->isReal())
    return {{type, 1}, {type, 1000}, {type, -1}};
  if (type->kind == Type::Kind::Bool)
    return {{type, 1}};
  if (type->size == 1)
    return {{type, 1}, {type, 127}, {type, Range::ofType(8, type->isSigned).wrap(-1)}};
  return {{type, 1},   {type, 0, 1}, {type, 0, 1100},
          {type, 127}, {type, 1100}, {type, Range::ofType(type->bits(), type->isSigned).high}};
}

/// The smallest come first, because the buffer that such an index picks from must be that large.
std::vector<Pattern> indexesFor(const Type *type) {
  constexpr Int largeIndex = 100'000; // As in the witness.
  // A real one lies among coordinates, which must not be as large.
  if (type->size < 4 || type->isReal())
    return candidatesFor(type);
  return {{type, 1}, {type, 2}, {type, 1100}, {type, largeIndex}};
}

class Chooser {
public:
  explicit Chooser(Situation &situation)
      : situation(situation), terms(situation.terms), faulty(situation.faultySteps()) {
    faulty.resize(std::min(faulty.size(), mostSteps));
    // A race takes a second access to the same memory.
    for (const Step &step : situation.launch->run->steps)
      if (!faulty.empty() && step.isAccess() && step.object == faulty.front()->object &&
          step.when->has(OnData) && partners.size() < mostSteps)
        partners.push_back(&step);
  }

  ChosenData choose() {
    const NarrowIndex *index = situation.wrappingIndex;
    llvm::MapVector<const Object *, const Type *> buffers;
    for (const Step *step : llvm::concat<const Step *>(faulty, partners))
      for (const Term part : {step->when, step->offset})
        if (part)
          addBuffers(part, buffers);
    if (index)
      for (const Term part : {index->when, index->value})
        addBuffers(part, buffers);
    Patterns best;
    auto bestScore = scoreOf(best);
    for (const auto &[object, type] : buffers.getArrayRef().take_front(mostBuffers))
      for (const Pattern &candidate : index ? indexesFor(type) : candidatesFor(type)) {
        Patterns changed = best;
        changed[object] = candidate;
        if (const auto score = scoreOf(changed); score > bestScore)
          std::tie(best, bestScore) = std::pair(changed, score);
      }
    const auto [isAtWitness, isReached, others] = bestScore;
    return {best, index ? isAtWitness : isReached || !situation.trusted.use};
  }

private:
  void addBuffers(Term term, llvm::MapVector<const Object *, const Type *> &buffers) {
    Variables data;
    collectVariables(term, OnData, data);
    for (const Term value : data) {
      if (!seen.insert(value).second)
        continue;
      const Cell cell = situation.trace.sources.cells.lookup(value);
      if (cell.object && cell.object->isOutside && !cell.type->isPointer() && !cell.type->isEnum)
        buffers.try_emplace(cell.object, cell.type);
      for (const Term operand : value->operands)
        addBuffers(operand, buffers);
    }
  }

  /// A product that wraps does no harm until a thread uses it.
  bool mayWrap(Threads &threads, const NarrowIndex &index) {
    const Term value = threads.fixed(index.value);
    if (value->has(OnData))
      return false;
    const Term wraps = terms.both(threads.fixed(index.when),
                                  terms.compare(Kind::AtLeast, value, limitOf(index) + 1));
    const auto mayHappen = [&](Term when) { return !threads.find(when).isImpossible(); };
    return faulty.empty() ? mayHappen(wraps) : llvm::any_of(faulty, [&](const Step *step) {
      return mayHappen(terms.both(wraps, threads.fixed(step->when)));
    });
  }

  /// Whether the access is where the witness has it, the fault is reached, and how much else is.
  std::tuple<bool, bool, unsigned> scoreOf(const Patterns &patterns) {
    Threads threads(situation, *situation.launch, patterns);
    const Witness &witness = situation.evidence.fails.witness;
    bool isAtWitness = situation.wrappingIndex && mayWrap(threads, *situation.wrappingIndex);
    bool isReached = false;
    unsigned others = 0;
    for (const Step *step : faulty) {
      const Term when = threads.fixed(step->when);
      isReached |= static_cast<bool>(threads.find(when));
      if (step->isAccess() && witness.offset)
        isAtWitness |= static_cast<bool>(threads.find(terms.both(
            when, terms.compare(Kind::Equals, threads.fixed(step->offset), *witness.offset))));
    }
    // Most races in a loop need it to go round twice.
    for (const Step *step : llvm::concat<const Step *>(faulty, partners)) {
      const Term when = threads.fixed(step->when);
      others += threads.find(when) ? 1 : 0;
      Variables counters;
      collectVariables(when, OnCounter, counters);
      for (const Term counter : counters)
        others += threads.find(terms.both(when, terms.isNonZero(counter))) ? 1 : 0;
    }
    return {isAtWitness, isReached, others};
  }

  Situation &situation;
  Terms &terms;
  std::vector<const Step *> faulty;
  std::vector<const Step *> partners;
  llvm::DenseSet<Term> seen;
};

} // namespace

ChosenData chooseData(Situation &situation) {
  if (situation.faultySteps().empty() && !situation.wrappingIndex)
    return {};
  return Chooser(situation).choose();
}

} // namespace cudalint
