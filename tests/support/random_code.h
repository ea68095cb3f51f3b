#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <random>
#include <string>

namespace cudalint {

/// The values that a generated expression can name.
struct ThreadState {
  int64_t x = 0, y = 0, block = 0, turn = 0;
};

/// C++ source, and the same computed by the test itself.
struct Expression {
  std::string text;
  std::function<int64_t(const ThreadState &)> valueIn;
};

/// Makes small launches and `int` expressions over their threads, the same for the same seed.
class RandomCode {
public:
  explicit RandomCode(unsigned seed) : engine(seed) {}

  int64_t between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(engine() % static_cast<uint64_t>(high - low + 1));
  }
  /// Chooses `width`, `height`, `blocks` and `turns` anew.
  void nextLaunch();
  Expression index(unsigned depth);
  Expression guard();

  /// Declares the names that expressions use, and opens the loop over `turn`.
  std::string kernelPrologue() const;
  std::string configuration() const;
  void forEachThreadAndIteration(const std::function<void(const ThreadState &)> &visit) const;

  int64_t width = 1, height = 1, blocks = 1, turns = 1;

private:
  Expression leaf();

  std::mt19937 engine;
};

} // namespace cudalint
