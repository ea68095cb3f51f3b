#include "support/random_code.h"

#include <algorithm>

namespace cudalint {
namespace {

Expression constant(int64_t value) {
  return {std::to_string(value), [value](const ThreadState &) { return value; }};
}

template <typename Operation>
Expression combine(const Expression &left, const std::string &symbol, const Expression &right,
                   Operation operation) {
  const bool isCall = symbol == "min" || symbol == "max";
  return {isCall ? symbol + "(" + left.text + ", " + right.text + ")"
                 : "(" + left.text + " " + symbol + " " + right.text + ")",
          [=](const ThreadState &state) {
            return static_cast<int64_t>(operation(left.valueIn(state), right.valueIn(state)));
          }};
}

} // namespace

void RandomCode::nextLaunch() {
  width = between(2, 70);
  height = between(1, 3);
  blocks = between(1, 4);
  turns = between(1, 5);
}

Expression RandomCode::leaf() {
  switch (between(0, 5)) {
  case 0:
    return {"y", [](const ThreadState &state) { return state.y; }};
  case 1:
    return {"turn", [](const ThreadState &state) { return state.turn; }};
  case 2:
    return constant(between(0, 40));
  case 3:
    return {"x", [](const ThreadState &state) { return state.x; }};
  default:
    return {"i", [threads = width](const ThreadState &state) {
              return (state.block * threads) + state.x;
            }};
  }
}

Expression RandomCode::index(unsigned depth) {
  if (depth == 0)
    return leaf();
  const Expression left = index(depth - 1);
  switch (between(0, 10)) {
  case 0:
    return combine(left, "-", leaf(), std::minus());
  case 1:
    return combine(left, "*", constant(between(2, 9)), std::multiplies());
  case 2:
    return combine(left, "/", constant(between(2, 9)), std::divides());
  case 3:
    return combine(left, "%", constant(between(2, 40)), std::modulus());
  case 4:
    return combine(left, "&", constant(between(1, 63)), std::bit_and());
  case 5:
    return combine(left, "^", constant(between(1, 31)), std::bit_xor());
  case 6:
    return combine(left, ">>", constant(between(1, 3)),
                   [](int64_t value, int64_t bits) { return value >> bits; });
  case 7:
    return combine(left, "min", leaf(), std::ranges::min);
  case 8:
    return combine(left, "max", leaf(), std::ranges::max);
  default:
    return combine(left, "+", index(depth - 1), std::plus());
  }
}

Expression RandomCode::guard() {
  const Expression tested = index(static_cast<unsigned>(between(0, 1)));
  const Expression bound = constant(between(0, width * blocks));
  switch (between(0, 5)) {
  case 0:
    return combine(tested, ">=", bound, std::greater_equal());
  case 1:
    return combine(tested, "!=", bound, std::not_equal_to());
  case 2: {
    const Expression other = guard();
    return combine(combine(tested, "<=", bound, std::less_equal()), "&&", other,
                   std::logical_and());
  }
  case 3: {
    const Expression other = guard();
    return combine(combine(tested, "==", bound, std::equal_to()), "||", other, std::logical_or());
  }
  default:
    return combine(tested, "<", bound, std::less());
  }
}

std::string RandomCode::kernelPrologue() const {
  return "int x = threadIdx.x, y = threadIdx.y, i = blockIdx.x * blockDim.x + x;\n"
         "for (int turn = 0; turn < " +
         std::to_string(turns) + "; ++turn) {\n";
}

std::string RandomCode::configuration() const {
  return "<<<" + std::to_string(blocks) + ", dim3(" + std::to_string(width) + ", " +
         std::to_string(height) + ")>>>";
}

void RandomCode::forEachThreadAndIteration(
    const std::function<void(const ThreadState &)> &visit) const {
  for (int64_t block = 0; block < blocks; ++block)
    for (int64_t thread = 0; thread < width * height; ++thread)
      for (int64_t turn = 0; turn < turns; ++turn)
        visit({thread % width, thread / width, block, turn});
}

} // namespace cudalint
