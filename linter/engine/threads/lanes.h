#pragma once

#include "engine/solve/fixed_launch.h"

#include <deque>

namespace cudalint {

/// A term's value in each thread of a block. One that all threads share is stored once.
struct LaneValues {
  const int64_t *data = nullptr;
  size_t stride = 0;

  int64_t operator[](size_t lane) const { return data[lane * stride]; }
};

/// Evaluates a fixed launch's terms for all threads of one block at a time. Unknown data comes out
/// as a hash of what it depends on, so that two threads can still be told to hold the same value.
class Lanes {
public:
  Lanes(const Triple &blockShape, const Triple &blockIndex);

  size_t count() const { return threads; }
  Triple coordinates(size_t lane) const;
  void setCounter(Term counter, int64_t iteration);
  const llvm::MapVector<Term, int64_t> &counters() const { return iterations; }
  /// Good until a counter changes.
  LaneValues operator()(Term term);
  /// How many values have been computed.
  int64_t work() const { return computed; }

private:
  void compute(Term term, std::vector<int64_t> &values);

  Triple shape;
  Triple block;
  size_t threads;
  int64_t computed = 0;
  llvm::MapVector<Term, int64_t> iterations;
  llvm::DenseMap<Term, std::vector<int64_t>> steady;
  llvm::DenseMap<Term, std::vector<int64_t>> ofThisIteration;
};

} // namespace cudalint
