// Unlike the standard's, this complex number is aligned as a whole.
#pragma once

#include "functions.h"

#include <complex>

namespace cuda {
namespace std {

template <class T>
struct alignas(2 * sizeof(T)) complex : ::std::complex<T> {
  using ::std::complex<T>::complex;
  constexpr complex(const ::std::complex<T> &value) : ::std::complex<T>(value) {}
};

} // namespace std
} // namespace cuda
