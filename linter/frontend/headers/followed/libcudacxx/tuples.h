// Tuples and pairs. Before C++20, a kernel cannot assign the standard ones.
#pragma once

#include "standard.h"

namespace cuda {
namespace std {

template <class First, class Second>
struct pair {
  using first_type = First;
  using second_type = Second;

  pair() = default;
  constexpr pair(const First &first, const Second &second) : first(first), second(second) {}
  template <class A, class B>
  constexpr pair(const pair<A, B> &other) : first(other.first), second(other.second) {}

  First first{};
  Second second{};
};

template <class First, class Second>
constexpr pair<First, Second> make_pair(First first, Second second) {
  return {first, second};
}
template <class A, class B>
constexpr bool operator==(const pair<A, B> &left, const pair<A, B> &right) {
  return left.first == right.first && left.second == right.second;
}
template <class A, class B>
constexpr bool operator!=(const pair<A, B> &left, const pair<A, B> &right) {
  return !(left == right);
}
template <class A, class B>
constexpr bool operator<(const pair<A, B> &left, const pair<A, B> &right) {
  return left.first < right.first || (!(right.first < left.first) && left.second < right.second);
}

template <size_t index, class T>
struct __element {
  T value;
};
template <size_t index, class T>
constexpr T &get(__element<index, T> &element) {
  return element.value;
}
template <size_t index, class T>
constexpr const T &get(const __element<index, T> &element) {
  return element.value;
}
template <size_t index, class T>
constexpr T &&get(__element<index, T> &&element) {
  return static_cast<T &&>(element.value);
}
template <size_t index, class A, class B>
constexpr auto &get(pair<A, B> &both) {
  if constexpr (index == 0)
    return both.first;
  else
    return both.second;
}
template <size_t index, class A, class B>
constexpr auto &get(const pair<A, B> &both) {
  if constexpr (index == 0)
    return both.first;
  else
    return both.second;
}
using ::std::get;

template <class Indexes, class... T>
struct __elements;
template <size_t... index, class... T>
struct __elements<index_sequence<index...>, T...> : __element<index, T>... {
  constexpr __elements() : __element<index, T>{}... {}
  template <class... Given, class = enable_if_t<(is_constructible<T, Given>::value && ...)>>
  constexpr __elements(Given &&...values) : __element<index, T>{static_cast<T>(values)}... {}
  template <class... Other>
  constexpr __elements(const __elements<index_sequence<index...>, Other...> &other)
      : __element<index, T>{static_cast<T>(get<index>(other))}... {}
  __elements(const __elements &) = default;

  template <class Other>
  constexpr void __assign(const Other &other) {
    ((__element<index, T>::value = get<index>(other)), ...);
  }
  template <class Other>
  constexpr bool operator==(const Other &other) const {
    return ((__element<index, T>::value == get<index>(other)) && ...);
  }
  template <class Other>
  constexpr bool operator!=(const Other &other) const {
    return !(*this == other);
  }
};

template <class... T>
struct tuple : __elements<index_sequence_for<T...>, T...> {
  using __elements<index_sequence_for<T...>, T...>::__elements;
  tuple() = default;
  tuple(const tuple &) = default;
  constexpr tuple &operator=(const tuple &other) { return this->__assign(other), *this; }
  template <class Other>
  constexpr tuple &operator=(const Other &other) {
    return this->__assign(other), *this;
  }
};
template <class... T>
tuple(T...) -> tuple<T...>;

template <class... T>
constexpr tuple<T...> make_tuple(T... values) {
  return {values...};
}
template <class... T>
constexpr tuple<T &...> tie(T &...variables) {
  return {variables...};
}

} // namespace std
} // namespace cuda

template <class... T>
struct std::tuple_size<cuda::std::tuple<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <size_t index, class... T>
struct std::tuple_element<index, cuda::std::tuple<T...>> : tuple_element<index, tuple<T...>> {};
