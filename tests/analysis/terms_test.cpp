// Terms simplify themselves as they are made. Plain arithmetic says what each must still be worth.
#include "analysis/terms/terms.h"
#include "support/random_code.h"

#include <gtest/gtest.h>

namespace cudalint {
namespace {

/// A term, and its value at the one point that a round of the test looks at.
struct Sample {
  Term term = nullptr;
  Int value = 0;
};

class Simplifier : public testing::TestWithParam<unsigned> {
protected:
  void newVariables() {
    variables.clear();
    for (unsigned axis = 0; axis < 3; ++axis) {
      const int64_t low = axis == 0 ? random.between(-20, 0) : 0;
      const int64_t high = random.between(1, 300);
      variables.push_back(
          {terms.symbol(Role::Thread, "v" + std::to_string(axis), {low, high}, nullptr, axis),
           random.between(low, high)});
    }
  }

  Sample number(int64_t low, int64_t high) {
    const Int value = random.between(low, high);
    return {terms.number(value), value};
  }

  Sample integer(unsigned depth) {
    if (depth == 0)
      return random.between(0, 3) == 0 ? number(-8, 64)
                                       : variables[static_cast<size_t>(random.between(0, 2))];
    const auto [a, x] = integer(depth - 1);
    const auto [b, y] = integer(static_cast<unsigned>(random.between(0, depth - 1)));
    const auto [divisor, d] = number(1, 32);
    const auto [bits, shift] = number(0, 5);
    switch (random.between(0, 14)) {
    case 0:
      return {terms.subtract(a, b), x - y};
    case 1:
      return {terms.multiply(a, b), x * y};
    case 2:
      return {terms.multiply(a, divisor), x * d};
    case 3:
      return {terms.divide(a, divisor), x / d};
    case 4:
      return {terms.remainder(a, divisor), x % d};
    case 5:
      return {terms.shiftLeft(a, bits), x * powerOfTwo(shift)};
    case 6:
      return {terms.shiftRight(a, bits), x >> shift};
    case 7:
      return {terms.bitwise(Kind::BitAnd, a, b), x & y};
    case 8:
      return {terms.bitwise(Kind::BitOr, a, b), x | y};
    case 9:
      return {terms.bitwise(Kind::BitXor, a, b), x ^ y};
    case 10:
      return d % 2 == 0 ? Sample{terms.min(a, b), std::min(x, y)}
                        : Sample{terms.max(a, b), std::max(x, y)};
    case 11:
      return d % 2 == 0 ? Sample{terms.wrap(a, 16, true), static_cast<int16_t>(x)}
                        : Sample{terms.wrap(a, 8, false), static_cast<uint8_t>(x)};
    case 12: {
      const Sample test = condition(depth - 1);
      return {terms.choice(test.term, a, b), test.value != 0 ? x : y};
    }
    default:
      return {terms.add(a, b), x + y};
    }
  }

  Sample condition(unsigned depth) {
    const bool isCompound = depth > 0 && random.between(0, 2) > 0;
    const auto [a, x] = isCompound ? condition(depth - 1) : integer(std::min(depth, 1U));
    const auto [b, y] = isCompound ? condition(depth - 1) : integer(0);
    switch (random.between(0, 2)) {
    case 0:
      return isCompound ? Sample{terms.both(a, b), x & y} : Sample{terms.less(a, b), x < y};
    case 1:
      return isCompound ? Sample{terms.either(a, b), x | y} : Sample{terms.atMost(a, b), x <= y};
    default:
      return isCompound ? Sample{terms.negate(a), 1 - x} : Sample{terms.equal(a, b), x == y};
    }
  }

  void expectValue(Term term, Int value) {
    Substitution fixed(terms);
    for (const Sample &variable : variables)
      fixed.set(variable.term, terms.number(variable.value));
    EXPECT_TRUE(evaluate(term, [&](Term leaf) { return fixed(leaf)->constant(); }) == value)
        << toString(term);
    EXPECT_TRUE(fixed(term)->is(value)) << toString(term);
    EXPECT_TRUE(term->range.contains(value)) << toString(term);
  }

  Terms terms;
  RandomCode random{GetParam()};
  std::vector<Sample> variables;
};

constexpr unsigned rounds = 3000;

// As in a sorting network. A walk that came to each term by every path would never end.
TEST(Terms, AValueThatSharesItsPartsIsSearchedOnce) {
  Terms terms;
  const Term block = terms.symbol(Role::Block, "block", {0, 1000}, nullptr, 0);
  const Term thread = terms.symbol(Role::Thread, "thread", {0, 1000}, nullptr, 0);
  Term low = thread;
  Term high = terms.number(7);
  for (Int stage = 0; stage < 60; ++stage) {
    const Term swaps = terms.isNonZero(terms.remainder(block, terms.number(stage + 2)));
    high = terms.choice(swaps, std::exchange(low, terms.choice(swaps, high, low)), high);
  }
  EXPECT_TRUE(mentions(low, block));
  EXPECT_FALSE(isComputedFrom(low, block));
  EXPECT_TRUE(isComputedFrom(low, thread));
}

TEST_P(Simplifier, KeepsTheValueOfAnInteger) {
  for (unsigned round = 0; round < rounds && !HasFailure(); ++round) {
    newVariables();
    const Sample sample = integer(1 + (round % 4));
    expectValue(sample.term, sample.value);
  }
}

TEST_P(Simplifier, KeepsTheValueOfAConditionGivenAnother) {
  for (unsigned round = 0; round < rounds && !HasFailure(); ++round) {
    newVariables();
    const Sample asked = condition(round % 5);
    const Sample known = condition(round % 3);
    expectValue(asked.term, asked.value);
    expectValue(terms.given(asked.term, known.value != 0 ? known.term : terms.negate(known.term)),
                asked.value);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Simplifier, testing::Values(1, 2, 3));

} // namespace
} // namespace cudalint
