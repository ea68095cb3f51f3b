#include "engine/threads/lanes.h"

namespace cudalint {
namespace {

int64_t mix(int64_t hash, int64_t part) {
  const uint64_t mixed =
      (static_cast<uint64_t>(hash) ^ static_cast<uint64_t>(part)) * 0x9E3779B97F4A7C15;
  return static_cast<int64_t>((mixed ^ (mixed >> 29)) >> 20);
}

int64_t narrow(Int value) {
  return static_cast<int64_t>(std::clamp<Int>(value, INT64_MIN, INT64_MAX));
}

} // namespace

Lanes::Lanes(const Triple &blockShape, const Triple &blockIndex)
    : shape(blockShape), block(blockIndex),
      threads(static_cast<size_t>(shape[0] * shape[1] * shape[2])) {}

Triple Lanes::coordinates(size_t lane) const {
  const auto width = static_cast<size_t>(shape[0]);
  const auto height = static_cast<size_t>(shape[1]);
  return {lane % width, lane / width % height, lane / width / height};
}

void Lanes::setCounter(Term counter, int64_t iteration) {
  iterations[counter] = iteration;
  ofThisIteration.clear();
}

void Lanes::compute(Term term, std::vector<int64_t> &values) {
  llvm::SmallVector<LaneValues, 8> operands;
  if (!term->isLeaf() || term->kind == Kind::Opaque)
    for (const Term operand : term->operands)
      operands.push_back((*this)(operand));
  const auto fill = [&](const auto &valueIn) {
    for (size_t lane = 0; lane < values.size(); ++lane)
      values[lane] = valueIn(lane);
  };
  const int64_t bound = narrow(term->value);
  switch (term->kind) {
  case Kind::Symbol:
    if (term->role == Role::Thread)
      return fill(
          [&](size_t lane) { return narrow(coordinates(lane)[static_cast<size_t>(bound)]); });
    values[0] = term->role == Role::Block     ? narrow(block[static_cast<size_t>(bound)])
                : term->role == Role::Counter ? iterations.lookup(term)
                                              : mix(term->id, 0);
    return;
  case Kind::Opaque:
    fill([&](size_t) { return mix(static_cast<int64_t>(term->value), 1); });
    for (const LaneValues operand : operands)
      fill([&](size_t lane) { return mix(values[lane], operand[lane]); });
    return;
  case Kind::Sum:
    fill([&](size_t) { return bound; });
    for (const auto [operand, coefficient] : llvm::zip(operands, term->coefficients))
      fill([&, part = operand, factor = static_cast<uint64_t>(coefficient)](size_t lane) {
        return static_cast<int64_t>(static_cast<uint64_t>(values[lane]) +
                                    (factor * static_cast<uint64_t>(part[lane])));
      });
    return;
  case Kind::AtMost:
    return fill([&](size_t lane) { return operands[0][lane] <= bound; });
  case Kind::AtLeast:
    return fill([&](size_t lane) { return operands[0][lane] >= bound; });
  case Kind::Equals:
    return fill([&](size_t lane) { return operands[0][lane] == bound; });
  case Kind::Differs:
    return fill([&](size_t lane) { return operands[0][lane] != bound; });
  case Kind::Choice:
    return fill([&](size_t lane) { return operands[operands[0][lane] ? 1 : 2][lane]; });
  case Kind::Quotient:
  case Kind::Remainder:
    if (operands[1].stride != 0 || operands[1][0] <= 0)
      break;
    return fill([&](size_t lane) {
      return term->kind == Kind::Quotient ? operands[0][lane] / operands[1][0]
                                          : operands[0][lane] % operands[1][0];
    });
  case Kind::And:
    fill([](size_t) { return 1; });
    for (const LaneValues operand : operands)
      fill([&](size_t lane) { return values[lane] & operand[lane]; });
    return;
  default:
    break;
  }
  if (term->isLeaf()) {
    values[0] = bound;
    return;
  }
  llvm::SmallVector<Int, 8> inLane(operands.size());
  fill([&](size_t lane) {
    for (size_t index = 0; index < operands.size(); ++index)
      inLane[index] = operands[index][lane];
    return narrow(apply(*term, inLane).value_or(0));
  });
}

LaneValues Lanes::operator()(Term term) {
  auto &cache = term->has(OnCounter) ? ofThisIteration : steady;
  const size_t stride = term->has(OnThread) ? 1 : 0;
  if (const auto found = cache.find(term); found != cache.end())
    return {found->second.data(), stride};
  std::vector<int64_t> values(stride ? threads : 1);
  compute(term, values);
  computed += static_cast<int64_t>(values.size());
  return {(cache[term] = std::move(values)).data(), stride};
}

} // namespace cudalint
