// Floating-point types of one or two bytes, whose arithmetic is that of `float`.
#pragma once

namespace c10 {
namespace detail {

struct NoNativeType;
template <class T, class = void>
constexpr bool isSmallFloat = false;
template <class T>
constexpr bool isSmallFloat<T, typename T::IsSmallFloat> = true;
template <class T>
constexpr bool isNumber = isSmallFloat<T> || std::is_arithmetic<T>::value || std::is_enum<T>::value;

/// `Result`, if an operator of ours takes these operands.
template <class Left, class Right, class Result>
using IfSmall = std::enable_if_t<
    (isSmallFloat<Left> && isNumber<Right>) || (isNumber<Left> && isSmallFloat<Right>), Result>;
template <class Small, class Other>
using Beside =
    std::conditional_t<std::is_floating_point<Other>::value || std::is_same<Small, Other>::value,
                       Other, std::conditional_t<isSmallFloat<Other>, float, Small>>;
template <class Left, class Right>
using Promoted = std::conditional_t<isSmallFloat<Left>, Beside<Left, Right>, Beside<Right, Left>>;

} // namespace detail

#define __CUDALINT_SMALL_FLOAT(Small, Native, Bits)                                                \
  struct Small {                                                                                   \
    using IsSmallFloat = void;                                                                     \
    struct from_bits_t {};                                                                         \
    static constexpr from_bits_t from_bits() { return {}; }                                        \
    Small() = default;                                                                             \
    constexpr Small(Bits bits, from_bits_t) : x(bits) {}                                           \
    __host__ __device__ Small(float);                                                              \
    __host__ __device__ Small(const Native &);                                                     \
    __host__ __device__ operator float() const;                                                    \
    __host__ __device__ operator Native() const;                                                   \
    Bits x;                                                                                        \
  };
__CUDALINT_SMALL_FLOAT(Half, __half, uint16_t)
__CUDALINT_SMALL_FLOAT(BFloat16, __nv_bfloat16, uint16_t)
__CUDALINT_SMALL_FLOAT(Float8_e4m3fn, detail::NoNativeType, uint8_t)
__CUDALINT_SMALL_FLOAT(Float8_e4m3fnuz, detail::NoNativeType, uint8_t)
__CUDALINT_SMALL_FLOAT(Float8_e5m2, detail::NoNativeType, uint8_t)
__CUDALINT_SMALL_FLOAT(Float8_e5m2fnuz, detail::NoNativeType, uint8_t)
__CUDALINT_SMALL_FLOAT(Float8_e8m0fnu, detail::NoNativeType, uint8_t)

#define __CUDALINT_SMALL_ARITHMETIC(op)                                                            \
  template <class Left, class Right>                                                               \
  __host__ __device__ detail::IfSmall<Left, Right, detail::Promoted<Left, Right>> operator op(     \
      Left, Right);                                                                                \
  template <class Left, class Right>                                                               \
  __host__ __device__ detail::IfSmall<std::remove_volatile_t<Left>, Right, Left &> operator op## = \
      (Left &, Right);
__CUDALINT_SMALL_ARITHMETIC(+)
__CUDALINT_SMALL_ARITHMETIC(-)
__CUDALINT_SMALL_ARITHMETIC(*)
__CUDALINT_SMALL_ARITHMETIC(/)

#define __CUDALINT_SMALL_COMPARISON(op)                                                            \
  template <class Left, class Right>                                                               \
  __host__ __device__ detail::IfSmall<Left, Right, bool> operator op(Left, Right);
__CUDALINT_SMALL_COMPARISON(==)
__CUDALINT_SMALL_COMPARISON(!=)
__CUDALINT_SMALL_COMPARISON(<)
__CUDALINT_SMALL_COMPARISON(<=)
__CUDALINT_SMALL_COMPARISON(>)
__CUDALINT_SMALL_COMPARISON(>=)

template <class Small>
__host__ __device__ detail::IfSmall<Small, Small, Small> operator-(Small);

} // namespace c10

#define __CUDALINT_SMALL_LIMITS(Small, sign, most, least, step, endless, notNumber)                \
  template <>                                                                                      \
  struct std::numeric_limits<c10::Small> {                                                         \
    static constexpr bool is_specialized = true, is_signed = true, is_integer = false,             \
                          has_infinity = endless != 0, has_quiet_NaN = true;                       \
    static constexpr c10::Small max() { return {most, {}}; }                                       \
    static constexpr c10::Small lowest() { return {sign | most, {}}; }                             \
    static constexpr c10::Small min() { return {least, {}}; }                                      \
    static constexpr c10::Small epsilon() { return {step, {}}; }                                   \
    static constexpr c10::Small infinity() { return {endless, {}}; }                               \
    static constexpr c10::Small quiet_NaN() { return {notNumber, {}}; }                            \
  };
__CUDALINT_SMALL_LIMITS(Half, 0x8000, 0x7bff, 0x0400, 0x1400, 0x7c00, 0x7e00)
__CUDALINT_SMALL_LIMITS(BFloat16, 0x8000, 0x7f7f, 0x0080, 0x3c00, 0x7f80, 0x7fc0)
__CUDALINT_SMALL_LIMITS(Float8_e4m3fn, 0x80, 0x7e, 0x08, 0x20, 0, 0x7f)
__CUDALINT_SMALL_LIMITS(Float8_e5m2, 0x80, 0x7b, 0x04, 0x34, 0x7c, 0x7f)
