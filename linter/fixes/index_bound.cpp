// Sizes are taken not to be negative, so an index is largest where each coordinate is: at the last
// block, at the last thread, or at the last value that a guard lets through.
#include "fixes/index_bound.h"

#include <llvm/ADT/MapVector.h>

#include <map>

namespace cudalint {
namespace {

/// The coefficient of each product of sizes, which are sorted by their numbers.
using Polynomial = std::map<std::vector<size_t>, Int>;

void addTo(Polynomial &sum, const Polynomial &added, Int factor) {
  for (const auto &[sizes, coefficient] : added)
    sum[sizes] += saturatingProduct(coefficient, factor);
}

Polynomial times(const Polynomial &left, const Polynomial &right) {
  Polynomial product;
  for (const auto &[some, coefficient] : left)
    for (const auto &[others, factor] : right) {
      std::vector<size_t> sizes;
      std::ranges::merge(some, others, std::back_inserter(sizes));
      product[sizes] += saturatingProduct(coefficient, factor);
    }
  return product;
}

bool variesByThread(Term term) { return term->has(OnCoordinates | OnData); }

/// A term as a sum, with nothing wrapped.
struct Summands {
  llvm::SmallMapVector<Term, Int, 8> parts;
  Int constant = 0;

  void add(Term term, Int factor) {
    if (term->isConstant() || term->kind == Kind::Sum) {
      constant += term->value * factor;
      for (const auto [part, coefficient] : llvm::zip(term->operands, term->coefficients))
        add(part, coefficient * factor);
    } else if (term->kind == Kind::Wrap && variesByThread(term)) {
      add((*term)[0], factor);
    } else {
      parts[term] += factor;
    }
  }
};

/// `guard` is at most 0. Takes a multiple of it from `sum`, if all that varies in it then cancels.
void applyGuard(const Summands &guard, Summands &sum) {
  Int multiple = 0;
  for (const auto &[part, coefficient] : guard.parts) {
    if (!variesByThread(part))
      continue;
    const Int present = sum.parts.lookup(part);
    if (multiple == 0 && coefficient > 0)
      multiple = present / coefficient;
    if (multiple <= 0 || present != multiple * coefficient)
      return;
  }
  for (const auto &[part, coefficient] : guard.parts)
    sum.parts[part] -= multiple * coefficient;
  sum.constant -= multiple * guard.constant;
}

class BoundFinder {
public:
  BoundFinder(const NarrowIndex &index, const Launch &launch, const LaunchText &source)
      : launch(launch) {
    for (const auto [position, argument] : llvm::enumerate(launch.arguments))
      addSize(argument, source.argument(position));
    for (size_t axis = 0; axis < 3; ++axis) {
      addSize(launch.grid[axis], source.grid(axis));
      addSize(launch.block[axis], source.block(axis));
    }
    for (const Term test : conjuncts(index.when))
      if (test->isInequality() && !test->has(OnData)) {
        const Int sign = test->kind == Kind::AtMost ? 1 : -1;
        Summands guard{.constant = -sign * test->value};
        guard.add((*test)[0], sign);
        guards.emplace(guard.parts.size(), std::move(guard));
      }
  }

  /// For a term of the host, its exact value.
  std::optional<Polynomial> most(Term term) const {
    for (const auto [number, size] : llvm::enumerate(sizes))
      if (unwrapped(size.first) == unwrapped(term))
        return Polynomial{{{number}, 1}};
    switch (term->kind) {
    case Kind::Constant:
      return Polynomial{{{}, term->value}};
    case Kind::Wrap:
      return most((*term)[0]);
    case Kind::Product:
      return mostOfProduct(term);
    case Kind::Sum:
      return mostOfSum(term);
    default:
      return term->role == Role::Block || term->role == Role::Thread ? mostOfSum(term)
                                                                     : std::nullopt;
    }
  }

  /// Empty if it is a constant.
  std::string spell(const Polynomial &bound, llvm::StringRef wideType) const {
    std::vector<std::pair<std::vector<size_t>, Int>> summands(bound.begin(), bound.end());
    std::erase_if(summands, [](const auto &each) {
      return each.second == 0 || (each.first.empty() && each.second < 0);
    });
    std::ranges::sort(summands, {}, [](const auto &each) {
      return std::tuple(each.first.empty(), each.second < 0, -std::ssize(each.first), each.first);
    });
    if (summands.empty() || summands.front().first.empty() || summands.front().second < 0)
      return "";
    std::string text;
    for (const auto &[numbers, coefficient] : summands) {
      std::vector<Expression> factors;
      for (const size_t number : numbers)
        factors.push_back(sizes[number].second);
      if (factors.empty() || magnitude(coefficient) != 1)
        factors.push_back({toString(magnitude(coefficient))});
      const bool isFirst = text.empty();
      text += isFirst ? "" : coefficient > 0 ? " + " : " - ";
      text += isFirst || factors.size() > 1 ? wideProduct(factors, wideType)
                                            : factors.front().within(Expression::Binding::Product);
    }
    return text;
  }

private:
  void addSize(Term value, const std::optional<Expression> &written) {
    if (written && !value->isConstant())
      sizes.emplace_back(value, *written);
  }

  std::optional<Polynomial> mostOfProduct(Term product) const {
    Polynomial result{{{}, 1}};
    for (const Term factor : product->operands) {
      const std::optional<Polynomial> part = most(factor);
      if (!part)
        return std::nullopt;
      result = times(result, *part);
    }
    return result;
  }

  std::optional<Polynomial> mostOfSum(Term term) const {
    Summands sum;
    sum.add(term, 1);
    for (const Summands &guard : llvm::make_second_range(guards))
      applyGuard(guard, sum);
    Polynomial result{{{}, sum.constant}};
    for (const auto &[part, coefficient] : sum.parts) {
      const bool isCoordinate = part->role == Role::Block || part->role == Role::Thread;
      if (coefficient == 0 || (coefficient < 0 && isCoordinate))
        continue;
      const Extents &extents = part->role == Role::Block ? launch.grid : launch.block;
      const std::optional<Polynomial> value =
          most(isCoordinate ? extents[static_cast<size_t>(part->value)] : part);
      if (!value || (coefficient < 0 && variesByThread(part)))
        return std::nullopt;
      addTo(result, *value, coefficient);
      if (isCoordinate)
        result[{}] -= coefficient;
    }
    return result;
  }

  const Launch &launch;
  std::vector<std::pair<Term, Expression>> sizes;
  /// Each is at most 0. Those with more parts come first, since they settle more of an index.
  std::multimap<size_t, Summands, std::greater<>> guards;
};

} // namespace

std::optional<std::string> boundOfIndex(const NarrowIndex &index, const Launch &launch,
                                        const LaunchText &source, llvm::StringRef wideType) {
  // Multiplying out takes time that grows steeply with the depth.
  constexpr unsigned deepestIndex = 16;
  if (index.value->depth > deepestIndex)
    return std::nullopt;
  const BoundFinder finder(index, launch, source);
  const std::optional<Polynomial> bound = finder.most(index.value);
  std::string text = bound ? finder.spell(*bound, wideType) : "";
  return text.empty() ? std::nullopt : std::optional(std::move(text));
}

} // namespace cudalint
