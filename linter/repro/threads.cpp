#include "repro/threads.h"

namespace cudalint {
namespace {

/// `Machine::realMath` leaves an operation on data opaque, and numbers it down from the top.
std::optional<Shape> realOperationOf(Term opaque) {
  const Int number = Int{UINT64_MAX} - opaque->value;
  return Range{0, static_cast<Int>(Shape::ToInteger)}.contains(number)
             ? std::optional(static_cast<Shape>(number))
             : std::nullopt;
}

bool isNumber(Term term) { return term->kind == Kind::Real || term->isConstant(); }

} // namespace

Threads::Threads(Situation &situation, const Launch &launch, const Patterns &patterns)
    : situation(situation), terms(situation.terms), patterns(patterns), tighten(terms) {
  const auto limit = [&](Term index, Int count) {
    if (!index->isConstant())
      tighten.set(index, terms.tightened(index, {0, std::max<Int>(count, 1) - 1}));
  };
  for (size_t axis = 0; axis < 3; ++axis) {
    limit(launch.run->blockIdx[axis], situation.valueOf(launch.grid[axis]));
    limit(launch.run->threadIdx[axis], situation.valueOf(launch.block[axis]));
  }
  for (const Step &step : launch.run->steps)
    if (step.kind == Step::Kind::LoopBegin)
      limit(step.value, INT32_MAX);
}

Term Threads::withData(Term term) {
  if (!term->has(OnData))
    return term;
  if (const Term known = filled.lookup(term))
    return known;
  Term result = term;
  if (const auto *cell = situation.trace.sources.cells.find(term);
      cell != situation.trace.sources.cells.end()) {
    const auto &[object, offset, type] = cell->second;
    const Pattern pattern = patterns.contains(object) ? patterns.at(object) : Pattern();
    const Term index = terms.divide(withData(offset), terms.number(std::max<Int>(type->size, 1)));
    result = type->isReal() ? terms.real(static_cast<double>(pattern.first))
                            : terms.linear({index}, {pattern.step}, pattern.first);
  } else if (term->kind != Kind::Symbol) {
    llvm::SmallVector<Term, 8> operands;
    for (const Term operand : term->operands)
      operands.push_back(withData(operand));
    if (term->kind != Kind::Opaque)
      result = terms.rebuild(term, operands);
    else if (const std::optional<Shape> operation = realOperationOf(term);
             operation && llvm::all_of(operands, isNumber))
      result = terms.realMath(*operation, operands);
  }
  return filled[term] = result;
}

Answer Threads::find(Term condition) {
  return solver.solve(withDataTests(terms, condition, true), {});
}

std::optional<Int> Threads::greatest(Term value, Term condition) {
  constexpr Int beyondAnyMemory = Int{1} << 44;
  if (value->has(OnData))
    return std::nullopt;
  Int reached = -1;
  Int ceiling = std::min(value->range.high, beyondAnyMemory);
  while (reached < ceiling) {
    const Int middle = reached + ((ceiling - reached + 1) / 2);
    const Answer answer = find(terms.both(condition, terms.compare(Kind::AtLeast, value, middle)));
    if (answer.isUnknown())
      return std::nullopt;
    if (answer)
      reached = std::max(middle, answer.valueOf(value).value_or(middle));
    else
      ceiling = middle - 1;
  }
  return reached < beyondAnyMemory ? std::optional(reached) : std::nullopt;
}

} // namespace cudalint
