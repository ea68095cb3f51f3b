#pragma once

#include "analysis/terms/terms.h"

namespace cudalint {

/// How one axis of a grid comes from a size: `size / divisor`, rounded up or down.
struct Rounding {
  Term size = nullptr;
  Term divisor = nullptr;
  bool isUp = false;
};

/// Recognizes the usual spellings, in constants too.
std::optional<Rounding> roundingOf(Terms &terms, Term blocks);

/// A `min` of some blocks and a constant.
struct CappedGrid {
  Term blocks = nullptr;
  Int cap = 0;
};
std::optional<CappedGrid> cappedGridOf(Term blocks);
/// The other side of such a `min`, or else `blocks` itself.
Term withoutCap(Term blocks);

/// Whether two terms are one but for a conversion, or for how a constant was computed.
bool isSameValue(Term left, Term right);

/// Whether a constant was computed from `part`, or any other term holds it.
bool isBuiltFrom(Term term, Term part);

/// Whether `bytes` was computed as `count` times the size of an element.
bool isCountOf(Terms &terms, Term count, Term bytes, Int elementSize);

/// `term` without the summands that are multiples of `unit` whatever their variables are.
Term withoutMultiples(Terms &terms, Term term, Int unit);

} // namespace cudalint
