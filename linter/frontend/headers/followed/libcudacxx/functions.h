// The functions and small classes that libcu++ adds to the standard's, or has earlier.
#pragma once

#include "tuples.h"

namespace cuda {
namespace std {

template <class T>
constexpr void swap(T &left, T &right) {
  T kept = left;
  left = right;
  right = kept;
}
template <class To, class From>
constexpr To bit_cast(const From &value) {
  return __builtin_bit_cast(To, value);
}
template <class T>
__host__ __device__ int popcount(T);
template <class T>
__host__ __device__ int countl_zero(T);
template <class T>
__host__ __device__ int countr_zero(T);
template <class T>
__host__ __device__ int bit_width(T);

struct identity {
  template <class T>
  constexpr T &&operator()(T &&value) const {
    return static_cast<T &&>(value);
  }
};

constexpr size_t dynamic_extent = ~size_t{0};
template <class T, size_t extent = dynamic_extent>
struct span {
  using element_type = T;
  using value_type = remove_cv_t<T>;

  span() = default;
  constexpr span(T *first, size_t count) : elements(first), count(count) {}
  template <size_t length>
  constexpr span(T (&array)[length]) : elements(array), count(length) {}
  template <class Range, class = decltype(declval<Range>().data())>
  constexpr span(Range &&range) : elements(range.data()), count(range.size()) {}
  constexpr T &operator[](size_t index) const { return elements[index]; }
  constexpr T &front() const { return elements[0]; }
  constexpr T &back() const { return elements[count - 1]; }
  constexpr T *data() const { return elements; }
  constexpr T *begin() const { return elements; }
  constexpr T *end() const { return elements + count; }
  constexpr size_t size() const { return count; }
  constexpr size_t size_bytes() const { return count * sizeof(T); }
  constexpr bool empty() const { return count == 0; }
  constexpr span<T> first(size_t length) const { return {elements, length}; }
  constexpr span<T> last(size_t length) const { return {end() - length, length}; }
  constexpr span<T> subspan(size_t start) const { return last(count - start); }
  constexpr span<T> subspan(size_t start, size_t length) const {
    return {elements + start, length};
  }

  T *elements = nullptr;
  size_t count = 0;
};

} // namespace std

template <class A, class B>
constexpr auto ceil_div(A dividend, B divisor) {
  return (dividend + divisor - 1) / divisor;
}
template <class A, class B>
constexpr auto round_up(A value, B unit) {
  return ceil_div(value, unit) * unit;
}
template <class A, class B>
constexpr auto round_down(A value, B unit) {
  return value / unit * unit;
}

template <class T = void>
struct maximum {
  template <class A, class B>
  constexpr auto operator()(A left, B right) const {
    return left < right ? right : left;
  }
};
template <class T = void>
struct minimum {
  template <class A, class B>
  constexpr auto operator()(A left, B right) const {
    return right < left ? right : left;
  }
};

template <class Result, class Function>
constexpr Function proclaim_return_type(Function function) {
  return function;
}
template <class Function>
constexpr Function proclaim_copyable_arguments(Function function) {
  return function;
}

} // namespace cuda
