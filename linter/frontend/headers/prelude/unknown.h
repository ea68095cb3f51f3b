// Stands for a type that nothing declares. It may be a number, so it converts and computes, and
// lowering turns all of that into reads, writes and unknown values. It has no members: Clang
// recovers from the use of one.
#pragma once

namespace __cudalint {

template <class Name>
struct unknown;

template <class T>
struct other {
  using type = T;
  using operand = void;
};
template <class Name>
struct other<unknown<Name>> {
  using operand = void;
};
// Clang's own operators keep track of a pointer.
template <class T>
struct other<T *> {
  using type = T *;
};

template <class Name>
struct unknown {
  unknown() = default;
  template <class... Arguments>
  __host__ __device__ unknown(const Arguments &...);
  template <class T, class = typename other<T>::type>
  __host__ __device__ operator T() const;

  int __bytes;
};

/// Has a type only if one of the two is unknown.
template <class Left, class Right, class = typename other<Left>::operand,
          class = typename other<Right>::operand>
struct mixed {};
template <class Name, class Right>
struct mixed<unknown<Name>, Right, void, void> {
  using type = unknown<Name>;
};
template <class Left, class Name>
struct mixed<Left, unknown<Name>, void, void> {
  using type = unknown<Name>;
};
template <class Name, class Second>
struct mixed<unknown<Name>, unknown<Second>, void, void> {
  using type = unknown<Name>;
};

#define __CUDALINT_COMPARISON(op)                                                                  \
  template <class Left, class Right, class = typename mixed<Left, Right>::type>                    \
  __host__ __device__ bool operator op(Left, Right);
#define __CUDALINT_ARITHMETIC(op)                                                                  \
  template <class Left, class Right>                                                               \
  __host__ __device__ typename mixed<Left, Right>::type operator op(Left, Right);                  \
  template <class Left, class Right, class = typename mixed<Left, Right>::type>                    \
  __host__ __device__ Left &operator op## = (Left &, Right);
__CUDALINT_COMPARISON(==)
__CUDALINT_COMPARISON(!=)
__CUDALINT_COMPARISON(<)
__CUDALINT_COMPARISON(<=)
__CUDALINT_COMPARISON(>)
__CUDALINT_COMPARISON(>=)
__CUDALINT_ARITHMETIC(+)
__CUDALINT_ARITHMETIC(-)
__CUDALINT_ARITHMETIC(*)
__CUDALINT_ARITHMETIC(/)
__CUDALINT_ARITHMETIC(%)
__CUDALINT_ARITHMETIC(&)
__CUDALINT_ARITHMETIC(|)
__CUDALINT_ARITHMETIC(^)
#undef __CUDALINT_COMPARISON
#undef __CUDALINT_ARITHMETIC

template <class Name>
__host__ __device__ unknown<Name> operator-(unknown<Name>);

} // namespace __cudalint
