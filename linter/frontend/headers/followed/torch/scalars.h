// Element types.
#pragma once

#include "complex.h"
#include "primitives.h"
#include "small_floats.h"

namespace c10 {

#define __CUDALINT_WRAPPED_INTEGER(Name, Integer)                                                  \
  struct Name {                                                                                    \
    using underlying = Integer;                                                                    \
    Name() = default;                                                                              \
    constexpr explicit Name(Integer value) : val_(value) {}                                        \
    Integer val_;                                                                                  \
  };
__CUDALINT_WRAPPED_INTEGER(qint8, int8_t)
__CUDALINT_WRAPPED_INTEGER(quint8, uint8_t)
__CUDALINT_WRAPPED_INTEGER(qint32, int32_t)
__CUDALINT_WRAPPED_INTEGER(quint4x2, uint8_t)
__CUDALINT_WRAPPED_INTEGER(quint2x4, uint8_t)
__CUDALINT_WRAPPED_INTEGER(bits1x8, uint8_t)
__CUDALINT_WRAPPED_INTEGER(bits2x4, uint8_t)
__CUDALINT_WRAPPED_INTEGER(bits4x2, uint8_t)
__CUDALINT_WRAPPED_INTEGER(bits8, uint8_t)
__CUDALINT_WRAPPED_INTEGER(bits16, uint16_t)
__CUDALINT_WRAPPED_INTEGER(Float4_e2m1fn_x2, uint8_t)

// clang-format off
#define __CUDALINT_SCALARS(EACH)                                                                   \
  EACH(uint8_t, Byte, 0) EACH(int8_t, Char, 1) EACH(int16_t, Short, 2) EACH(int, Int, 3)           \
  EACH(int64_t, Long, 4) EACH(Half, Half, 5) EACH(float, Float, 6) EACH(double, Double, 7)         \
  EACH(complex<Half>, ComplexHalf, 8) EACH(complex<float>, ComplexFloat, 9)                        \
  EACH(complex<double>, ComplexDouble, 10) EACH(bool, Bool, 11) EACH(qint8, QInt8, 12)             \
  EACH(quint8, QUInt8, 13) EACH(qint32, QInt32, 14) EACH(BFloat16, BFloat16, 15)                   \
  EACH(quint4x2, QUInt4x2, 16) EACH(quint2x4, QUInt2x4, 17) EACH(bits1x8, Bits1x8, 18)             \
  EACH(bits2x4, Bits2x4, 19) EACH(bits4x2, Bits4x2, 20) EACH(bits8, Bits8, 21)                     \
  EACH(bits16, Bits16, 22) EACH(Float8_e5m2, Float8_e5m2, 23)                                      \
  EACH(Float8_e4m3fn, Float8_e4m3fn, 24) EACH(Float8_e5m2fnuz, Float8_e5m2fnuz, 25)                \
  EACH(Float8_e4m3fnuz, Float8_e4m3fnuz, 26) EACH(uint16_t, UInt16, 27) EACH(uint32_t, UInt32, 28) \
  EACH(uint64_t, UInt64, 29) EACH(Float8_e8m0fnu, Float8_e8m0fnu, 44)                              \
  EACH(Float4_e2m1fn_x2, Float4_e2m1fn_x2, 45)
// clang-format on

#define __CUDALINT_SCALAR_ENUMERATOR(T, name, number) name = number,
enum class ScalarType : int8_t {
  __CUDALINT_SCALARS(__CUDALINT_SCALAR_ENUMERATOR) Undefined,
  NumOptions
};
using Dtype = ScalarType;

template <class T>
struct CppTypeToScalarType : std::integral_constant<ScalarType, ScalarType::Undefined> {};
namespace impl {
template <ScalarType>
struct ScalarTypeToCPPType;
template <ScalarType scalar>
using ScalarTypeToCPPTypeT = typename ScalarTypeToCPPType<scalar>::type;
} // namespace impl

#define __CUDALINT_SCALAR(T, name, number)                                                         \
  constexpr ScalarType k##name = ScalarType::name;                                                 \
  template <>                                                                                      \
  struct CppTypeToScalarType<T> {                                                                  \
    static constexpr auto value = k##name;                                                         \
    constexpr operator ScalarType() const { return value; }                                        \
    constexpr ScalarType operator()() const { return value; }                                      \
  };                                                                                               \
  template <>                                                                                      \
  struct impl::ScalarTypeToCPPType<k##name> {                                                      \
    using type = T;                                                                                \
    static type t;                                                                                 \
  };
__CUDALINT_SCALARS(__CUDALINT_SCALAR)

constexpr ScalarType kUInt8 = kByte, kInt8 = kChar, kInt16 = kShort, kInt32 = kInt, kInt64 = kLong,
                     kFloat16 = kHalf, kFloat32 = kFloat, kFloat64 = kDouble, kU8 = kByte,
                     kI8 = kChar, kI16 = kShort, kI32 = kInt, kI64 = kLong, kF16 = kHalf,
                     kF32 = kFloat, kF64 = kDouble;

namespace detail {

/// `Undefined` unless the code so far leaves only one type.
inline ScalarType knownType(ScalarType type) {
  return ScalarType(__cudalint_known(int64_t(type), int64_t(ScalarType::Undefined)));
}

/// 0 unless the checks so far settle it.
inline size_t knownSize(ScalarType type) {
#define __CUDALINT_SCALAR_SIZE(T, name, number)                                                    \
  case k##name:                                                                                    \
    return sizeof(T);
  switch (knownType(type)) { __CUDALINT_SCALARS(__CUDALINT_SCALAR_SIZE) default : break; }
  return __cudalint_surely(type == kHalf || type == kBFloat16) ? 2 : 0;
}
inline bool areKnownAlike(ScalarType one, ScalarType other) {
  return knownType(one) != ScalarType::Undefined && knownType(one) == knownType(other);
}
size_t unknownSize(ScalarType type);

} // namespace detail

inline size_t elementSize(ScalarType type) {
  const size_t size = detail::knownSize(type);
  return size != 0 ? size : detail::unknownSize(type);
}
inline bool isReducedFloatingType(ScalarType type) {
  return type == kHalf || type == kBFloat16 || (type >= kFloat8_e5m2 && type <= kFloat8_e4m3fnuz) ||
         type == kFloat8_e8m0fnu || type == kFloat4_e2m1fn_x2;
}
inline bool isFloatingType(ScalarType type) {
  return type == kFloat || type == kDouble || isReducedFloatingType(type);
}
inline bool isComplexType(ScalarType type) {
  return type >= kComplexHalf && type <= kComplexDouble;
}
inline bool isIntegralType(ScalarType type, bool includesBool = false) {
  return type <= kLong || (type >= kUInt16 && type <= kUInt64) || (includesBool && type == kBool);
}
ScalarType promoteTypes(ScalarType, ScalarType);
const char *toString(ScalarType);
std::ostream &operator<<(std::ostream &, ScalarType);

class Scalar {
public:
  Scalar();
  template <class T, class = std::enable_if_t<detail::isNumber<T> || is_complex<T>::value>>
  Scalar(T);
  template <class T>
  T to() const;
  Half toHalf() const;
  float toFloat() const;
  double toDouble() const;
  int toInt() const;
  int64_t toLong() const;
  bool toBool() const, isFloatingPoint() const, isIntegral(bool includesBool) const;
};

} // namespace c10

namespace at {

template <class T>
struct OpMathType {
  using type = std::conditional_t<c10::detail::isSmallFloat<T>, float, T>;
};
template <>
struct OpMathType<c10::complex<Half>> {
  using type = c10::complex<float>;
};
template <class T>
using opmath_type = typename OpMathType<T>::type;
ScalarType toOpMathType(ScalarType), toAccumulateType(ScalarType, bool isCuda);

template <class T, bool isCuda>
struct AccumulateType {
  using type = std::conditional_t<
      std::is_integral<T>::value && !std::is_same<T, bool>::value, int64_t,
      std::conditional_t<!isCuda && std::is_same<T, float>::value, double, opmath_type<T>>>;
};
template <class T, bool isCuda>
using acc_type = typename AccumulateType<T, isCuda>::type;

template <class T>
struct numeric_limits {
  static __host__ __device__ T lowest(), max(), lower_bound(), upper_bound();
};

} // namespace at
