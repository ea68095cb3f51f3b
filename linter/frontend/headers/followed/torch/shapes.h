// Lists of sizes.
#pragma once

#include "checks.h"
#include "primitives.h"

namespace c10 {
namespace detail {

constexpr int mostDimensions = 8;

/// Of an entry point's tensor, every member is an input. Nothing ties them together until the code
/// fixes the number of dimensions; from then on `sizes` alone counts.
struct Shape {
  /// -1 if it is not known.
  int64_t knownRank() const {
    const int64_t known = __cudalint_known(rank, -1);
    return known <= mostDimensions ? known : -1;
  }

  /// How many of `sizes` are kept track of.
  int64_t followedRank() const {
    const int64_t known = knownRank();
    return known < 0 ? 4 : known;
  }

  int64_t operator[](int64_t dimension) const {
    // As in `size(dim() - 1)`.
    if (__cudalint_known(dimension, mostDimensions) == mostDimensions)
      if (const int64_t fromEnd = __cudalint_known(dimension - rank, 0); fromEnd < 0)
        dimension = fromEnd;
    if (!__cudalint_surely(dimension < 0))
      return sizes[dimension];
    const int64_t known = knownRank();
    if (known >= 0)
      return sizes[known + dimension];
    isAskedFromEnd = true;
    return lastSizes[-1 - dimension];
  }

  /// What was learnt of the last two sizes before the rank was known holds for `sizes` too.
  void tieEnds() const {
    if (const int64_t known = __cudalint_surely(isAskedFromEnd) ? knownRank() : -1; known > 0) {
      isAskedFromEnd = false;
      TORCH_CHECK(lastSizes[0] == sizes[known - 1] &&
                  (known < 2 || lastSizes[1] == sizes[known - 2]));
    }
  }

  /// Of the sizes from `first` to just before `end`, which must both be known.
  template <int dimension = 0>
  int64_t product(int64_t first, int64_t end) const {
    if constexpr (dimension < mostDimensions)
      if (dimension < end)
        return (dimension < first ? 1 : __cudalint_name_size(sizes[dimension], dimension)) *
               product<dimension + 1>(first, end);
    return 1;
  }

  template <int dimension = 0>
  void nameSizes() const {
    __cudalint_name_size(sizes[dimension], dimension);
    if constexpr (dimension + 1 < mostDimensions)
      nameSizes<dimension + 1>();
  }

  int64_t numel() const {
    const int64_t known = __cudalint_surely(isCounted) ? -1 : knownRank();
    return known < 0 ? count : product(0, known);
  }

  int64_t rank;
  int64_t sizes[mostDimensions];
  int64_t lastSizes[mostDimensions]; ///< From the last one backwards.
  int64_t count;
  bool isCounted; ///< `count` is the product, in a simpler form than multiplying would give.
  mutable bool isAskedFromEnd;
};

/// Has `size(index)` for each dimension, or for the first few if `rank` is not known.
template <class Size, int... index>
Shape shapeOf(int64_t rank, const Size &size, std::integer_sequence<int, index...>) {
  Shape shape = __cudalint_any<Shape>();
  shape.rank = rank;
  shape.isCounted = false;
  const int64_t followed = shape.followedRank();
  ((index < followed ? void(shape.sizes[index] = size(index)) : void()), ...);
  return shape;
}
template <class Size>
Shape shapeOf(int64_t rank, const Size &size) {
  return shapeOf(rank, size, std::make_integer_sequence<int, mostDimensions>());
}

template <class T>
constexpr bool isSize = !std::is_class<T>::value && std::is_convertible<T, int64_t>::value;

} // namespace detail

template <class T>
class ArrayRef {
public:
  using value_type = T;
  ArrayRef() {}
  ArrayRef(const T &only) : first(&only), length(1) {}
  ArrayRef(const T *first, size_t length) : first(first), length(length) {}
  ArrayRef(const std::vector<T> &all) : first(all.data()), length(all.size()) {}
  ArrayRef(std::initializer_list<T> all) : first(all.begin()), length(all.size()) {}
  size_t size() const { return length; }
  bool empty() const { return length == 0; }
  const T &operator[](size_t index) const { return first[index]; }
  const T &at(size_t index) const { return first[index]; }
  const T &front() const { return first[0]; }
  const T &back() const { return first[length - 1]; }
  const T *data() const { return first; }
  const T *begin() const { return first; }
  const T *end() const { return first + length; }
  std::vector<T> vec() const;

private:
  const T *first = nullptr;
  size_t length = 0;
};

template <>
class ArrayRef<int64_t> {
public:
  using value_type = int64_t;

  /// `{rows, columns}`
  template <class... Sizes, class = std::enable_if_t<sizeof...(Sizes) <= detail::mostDimensions &&
                                                     (detail::isSize<Sizes> && ...)>>
  ArrayRef(Sizes... sizes) : shape{sizeof...(Sizes), {static_cast<int64_t>(sizes)...}} {}
  /// A template, or `IntArrayRef({rows, columns})` would fill the members of a `Shape`.
  template <class Whole, std::enable_if_t<std::is_same<Whole, detail::Shape>::value, int> = 0>
  ArrayRef(const Whole &shape) : shape(shape) {}
  /// A template, or `{0, count}` would be a null pointer.
  template <class Size>
  ArrayRef(const Size *first, size_t count)
      : shape(detail::shapeOf(count, [&](int index) { return first[index]; })) {}
  template <class Size>
  ArrayRef(const Size *first, const Size *end) : ArrayRef(first, end - first) {}
  template <class Sizes, class = std::enable_if_t<std::is_array<Sizes>::value>, class = void>
  ArrayRef(const Sizes &sizes) : ArrayRef(+sizes, std::extent<Sizes>::value) {}
  template <class Sizes,
            class = std::enable_if_t<std::is_same<typename Sizes::value_type, int64_t>::value &&
                                     !std::is_base_of<ArrayRef, Sizes>::value>>
  ArrayRef(const Sizes &sizes) : ArrayRef(sizes.data(), sizes.size()) {}

  size_t size() const { return shape.rank; }
  bool empty() const { return shape.rank == 0; }
  int64_t operator[](size_t index) const { return shape[index]; }
  int64_t at(size_t index) const { return shape.sizes[index]; }
  int64_t front() const { return shape.sizes[0]; }
  int64_t back() const { return shape[-1]; }
  const int64_t *data() const { return shape.sizes; }
  const int64_t *begin() const { return shape.sizes; }
  const int64_t *end() const { return shape.sizes + shape.rank; }
  /// A template, so that only a file that uses it pays for the vector.
  template <class Size = int64_t>
  std::vector<Size> vec() const {
    return std::vector<Size>(begin(), end());
  }
  ArrayRef slice(size_t start) const { return slice(start, size() - start); }
  ArrayRef slice(size_t start, size_t count) const { return {shape.sizes + start, count}; }

  bool equals(const ArrayRef &other) const {
    const int64_t known = shape.knownRank() < 0 ? other.shape.knownRank() : shape.knownRank();
    return shape.rank == other.shape.rank &&
           (known < 0
                ? shape.count == other.shape.count && startsLike(other, shape.followedRank()) &&
                      shape[-2] == other.shape[-2] && shape[-1] == other.shape[-1] &&
                      __cudalint_any<bool>()
                : startsLike(other, known));
  }

  detail::Shape shape;

private:
  template <int index = 0>
  bool startsLike(const ArrayRef &other, int64_t count) const {
    if constexpr (index < detail::mostDimensions)
      if (index < count)
        return __cudalint_name_size(shape.sizes[index], index) ==
                   __cudalint_name_size(other.shape.sizes[index], index) &&
               startsLike<index + 1>(other, count);
    return true;
  }
};

using IntArrayRef = ArrayRef<int64_t>;
using IntList = IntArrayRef;
using SymInt = int64_t;
using SymIntArrayRef = IntArrayRef;
inline bool operator==(const IntArrayRef &left, const IntArrayRef &right) {
  return left.equals(right);
}
inline bool operator!=(const IntArrayRef &left, const IntArrayRef &right) {
  return !left.equals(right);
}
std::ostream &operator<<(std::ostream &, IntArrayRef);

template <class T, unsigned inlined = 0>
using SmallVector = std::vector<T>;

struct DimVector : IntArrayRef {
  DimVector() {}
  DimVector(const IntArrayRef &all) : IntArrayRef(all) {}
  DimVector(std::initializer_list<int64_t> all) : IntArrayRef(all.begin(), all.size()) {}
  explicit DimVector(size_t count, int64_t each = 0)
      : IntArrayRef(detail::shapeOf(count, [&](int) { return each; })) {}
  template <class Size>
  DimVector(const Size *first, const Size *end) : IntArrayRef(first, end) {}
  template <class Iterator, class = typename Iterator::iterator_category>
  DimVector(Iterator, Iterator) : IntArrayRef(__cudalint_any<detail::Shape>()) {}

  int64_t operator[](size_t index) const { return shape[index]; }
  int64_t &operator[](size_t index) { return changed().sizes[__cudalint_known(index, index)]; }
  int64_t back() const { return shape[-1]; }
  int64_t &back() { return (*this)[size() - 1]; }
  void push_back(int64_t size) { (*this)[shape.rank++] = size; }
  void pop_back() { --changed().rank; }
  void append(const IntArrayRef &more) {
    const detail::Shape old = shape;
    shape = detail::shapeOf(old.rank + more.size(), [&](int index) {
      return index < old.rank ? old.sizes[index] : more[index - old.rank];
    });
  }
  void emplace_back(int64_t size) { push_back(size); }
  void clear() { shape = IntArrayRef().shape; }
  using IntArrayRef::at, IntArrayRef::begin, IntArrayRef::data, IntArrayRef::end,
      IntArrayRef::front;
  int64_t &at(size_t index) { return (*this)[index]; }
  int64_t &front() { return (*this)[0]; }
  int64_t *data() { return changed().sizes; }
  int64_t *begin() { return data(); }
  int64_t *end() { return data() + size(); }
#define __CUDALINT_RESHAPING_METHOD(name)                                                          \
  int64_t *name(__cudalint_ignored, __cudalint_ignored, __CUDALINT_IGNORED) { return forgotten(); }
  __CUDALINT_RESHAPING_METHOD(append)
  __CUDALINT_RESHAPING_METHOD(assign)
  __CUDALINT_RESHAPING_METHOD(insert)
  int64_t *erase(__CUDALINT_IGNORED) { return forgotten(); }
  void resize(__CUDALINT_IGNORED) { forgotten(); }
  void reserve(size_t) {}

private:
  int64_t *forgotten() {
    shape = __cudalint_any<detail::Shape>();
    return shape.sizes;
  }
  /// What goes by the old sizes is forgotten.
  detail::Shape &changed() {
    const detail::Shape old = shape;
    shape = detail::shapeOf(old.rank, [&](int index) { return old.sizes[index]; });
    return shape;
  }
};

inline int64_t multiply_integers(const IntArrayRef &sizes) { return sizes.shape.numel(); }
template <class Iterator>
int64_t multiply_integers(Iterator first, Iterator end) {
  return __cudalint_any<int64_t>();
}

template <class T>
struct integer_range {
  struct Position {
    constexpr T operator*() const { return value; }
    constexpr void operator++() { ++value; }
    constexpr bool operator!=(Position end) const { return value < end.value; }
    T value;
  };
  constexpr Position begin() const { return {first}; }
  constexpr Position end() const { return {past}; }
  T first, past;
};
template <class T>
constexpr integer_range<T> irange(T end) {
  return {T(), end};
}
template <class First, class T>
constexpr integer_range<T> irange(First first, T end) {
  return {static_cast<T>(first), end};
}

} // namespace c10
