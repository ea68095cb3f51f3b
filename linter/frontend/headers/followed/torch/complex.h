// `c10::complex`, which is aligned as a whole.
#pragma once

namespace c10 {

template <class T>
struct alignas(2 * sizeof(T)) complex {
  using value_type = T;

  complex() = default;
  constexpr complex(const T &real, const T &imaginary = T()) : real_(real), imag_(imaginary) {}
  template <class Other>
  constexpr complex(const complex<Other> &other) : real_(other.real_), imag_(other.imag_) {}
  constexpr T real() const { return real_; }
  constexpr T imag() const { return imag_; }
  constexpr void real(T value) { real_ = value; }
  constexpr void imag(T value) { imag_ = value; }
  __host__ __device__ explicit operator bool() const;

#define __CUDALINT_COMPLEX_ARITHMETIC(op)                                                          \
  __host__ __device__ complex &operator op## = (complex);                                          \
  friend __host__ __device__ complex operator op(complex left, complex right) {                    \
    return left op## = right;                                                                      \
  }
  __CUDALINT_COMPLEX_ARITHMETIC(+)
  __CUDALINT_COMPLEX_ARITHMETIC(-)
  __CUDALINT_COMPLEX_ARITHMETIC(*)
  __CUDALINT_COMPLEX_ARITHMETIC(/)
  __host__ __device__ complex operator-() const;
  friend constexpr bool operator==(complex left, complex right) {
    return left.real_ == right.real_ && left.imag_ == right.imag_;
  }
  friend constexpr bool operator!=(complex left, complex right) { return !(left == right); }

  T real_ = T();
  T imag_ = T();
};

template <class T>
struct is_complex : std::false_type {};
template <class T>
struct is_complex<complex<T>> : std::true_type {};

template <class T>
struct scalar_value_type {
  using type = T;
};
template <class T>
struct scalar_value_type<complex<T>> {
  using type = T;
};

} // namespace c10

namespace __cudalint_complex_math {
template <class T>
__host__ __device__ T abs(c10::complex<T>);
template <class T>
__host__ __device__ T arg(c10::complex<T>);
template <class T>
__host__ __device__ T norm(c10::complex<T>);
template <class T>
__host__ __device__ T real(c10::complex<T>);
template <class T>
__host__ __device__ T imag(c10::complex<T>);
template <class T>
__host__ __device__ c10::complex<T> conj(c10::complex<T>);
template <class T>
__host__ __device__ c10::complex<T> exp(c10::complex<T>);
template <class T>
__host__ __device__ c10::complex<T> log(c10::complex<T>);
template <class T>
__host__ __device__ c10::complex<T> sqrt(c10::complex<T>);
} // namespace __cudalint_complex_math

using __cudalint_complex_math::exp, __cudalint_complex_math::log, __cudalint_complex_math::sqrt;
namespace std {
using __cudalint_complex_math::abs, __cudalint_complex_math::arg, __cudalint_complex_math::norm,
    __cudalint_complex_math::real, __cudalint_complex_math::imag, __cudalint_complex_math::conj,
    __cudalint_complex_math::exp, __cudalint_complex_math::log, __cudalint_complex_math::sqrt;
} // namespace std
