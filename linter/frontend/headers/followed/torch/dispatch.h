// Each dispatch is a switch with a case for every type that PyTorch's has. Only so many
// instantiations of a kernel get a body, so types of a new size come first.
#pragma once

#include "checks.h"
#include "scalars.h"

#define AT_DISPATCH_SWITCH(type, name, ...)                                                        \
  [&] {                                                                                            \
    switch (static_cast<::c10::ScalarType>(type)) { __VA_ARGS__ default : __cudalint_fail(); }     \
  }()
#define AT_PRIVATE_CASE_TYPE_USING_HINT(scalar, alias, ...)                                        \
  case scalar: {                                                                                   \
    __cudalint_stop_if_ruled_out();                                                                \
    using alias = ::c10::impl::ScalarTypeToCPPTypeT<scalar>;                                       \
    return __VA_ARGS__();                                                                          \
  }
#define AT_DISPATCH_CASE(scalar, ...) AT_PRIVATE_CASE_TYPE_USING_HINT(scalar, scalar_t, __VA_ARGS__)
#define __CUDALINT_CASE(name, ...) AT_DISPATCH_CASE(::c10::ScalarType::name, __VA_ARGS__)
#define __CUDALINT_QUANTIZED_CASE(name, bits, ...)                                                 \
  case ::c10::ScalarType::name: {                                                                  \
    using scalar_t = ::c10::impl::ScalarTypeToCPPTypeT<::c10::ScalarType::name>;                   \
    using underlying_t = typename scalar_t::underlying;                                            \
    const auto SCALAR_TYPE = ::c10::ScalarType::name;                                              \
    const auto UNDERLYING_TYPE = ::c10::CppTypeToScalarType<underlying_t>::value;                  \
    const int bit_width = bits;                                                                    \
    const int64_t quant_min = ::std::numeric_limits<underlying_t>::min();                          \
    const int64_t quant_max = quant_min + (int64_t{1} << bits) - 1;                                \
    return __VA_ARGS__();                                                                          \
  }

#define AT_DISPATCH_CASE_FLOATING_TYPES(...)                                                       \
  __CUDALINT_CASE(Float, __VA_ARGS__) __CUDALINT_CASE(Double, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(...)                                              \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__) __CUDALINT_CASE(Half, __VA_ARGS__)
#define AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(...)                                               \
  __CUDALINT_CASE(Half, __VA_ARGS__) __CUDALINT_CASE(BFloat16, __VA_ARGS__)
#define AT_DISPATCH_CASE_COMPLEX_TYPES(...)                                                        \
  __CUDALINT_CASE(ComplexFloat, __VA_ARGS__) __CUDALINT_CASE(ComplexDouble, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(...)                                           \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__) AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_INTEGRAL_TYPES(...)                                                       \
  __CUDALINT_CASE(Int, __VA_ARGS__)                                                                \
  __CUDALINT_CASE(Long, __VA_ARGS__)                                                               \
  __CUDALINT_CASE(Byte, __VA_ARGS__)                                                               \
  __CUDALINT_CASE(Short, __VA_ARGS__) __CUDALINT_CASE(Char, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES(...)                                                            \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__) AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_HALF(...)                                                   \
  AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__) __CUDALINT_CASE(Half, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(...)                                                \
  __CUDALINT_CASE(Float, __VA_ARGS__)                                                              \
  __CUDALINT_CASE(Double, __VA_ARGS__)                                                             \
  __CUDALINT_CASE(ComplexDouble, __VA_ARGS__)                                                      \
  __CUDALINT_CASE(Byte, __VA_ARGS__)                                                               \
  __CUDALINT_CASE(Short, __VA_ARGS__)                                                              \
  __CUDALINT_CASE(Int, __VA_ARGS__)                                                                \
  __CUDALINT_CASE(Long, __VA_ARGS__)                                                               \
  __CUDALINT_CASE(Char, __VA_ARGS__) __CUDALINT_CASE(ComplexFloat, __VA_ARGS__)
#define AT_DISPATCH_CASE_BIT_TYPES(...)                                                            \
  __CUDALINT_CASE(Bits8, __VA_ARGS__)                                                              \
  __CUDALINT_CASE(Bits16, __VA_ARGS__)                                                             \
  __CUDALINT_CASE(Bits1x8, __VA_ARGS__)                                                            \
  __CUDALINT_CASE(Bits2x4, __VA_ARGS__) __CUDALINT_CASE(Bits4x2, __VA_ARGS__)
#define AT_DISPATCH_CASE_QINT_BYTE_TYPES(...)                                                      \
  __CUDALINT_QUANTIZED_CASE(QInt8, 8, __VA_ARGS__) __CUDALINT_QUANTIZED_CASE(QUInt8, 8, __VA_ARGS__)
#define AT_DISPATCH_CASE_QINT_TYPES(...)                                                           \
  AT_DISPATCH_CASE_QINT_BYTE_TYPES(__VA_ARGS__) __CUDALINT_QUANTIZED_CASE(QInt32, 32, __VA_ARGS__)
#define AT_DISPATCH_CASE_QINT_AND_SUB_BYTE_TYPES(...)                                              \
  AT_DISPATCH_CASE_QINT_TYPES(__VA_ARGS__)                                                         \
  __CUDALINT_QUANTIZED_CASE(QUInt4x2, 4, __VA_ARGS__)                                              \
  __CUDALINT_QUANTIZED_CASE(QUInt2x4, 2, __VA_ARGS__)

// A family of cases, and so many further types.
#define __CUDALINT_CASES_1(CASES, a, ...) CASES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)
#define __CUDALINT_CASES_2(CASES, a, b, ...)                                                       \
  __CUDALINT_CASES_1(CASES, a, __VA_ARGS__) AT_DISPATCH_CASE(b, __VA_ARGS__)
#define __CUDALINT_CASES_3(CASES, a, b, c, ...)                                                    \
  __CUDALINT_CASES_2(CASES, a, b, __VA_ARGS__) AT_DISPATCH_CASE(c, __VA_ARGS__)
#define __CUDALINT_CASES_4(CASES, a, b, c, d, ...)                                                 \
  __CUDALINT_CASES_3(CASES, a, b, c, __VA_ARGS__) AT_DISPATCH_CASE(d, __VA_ARGS__)
#define __CUDALINT_CASES_5(CASES, a, b, c, d, e, ...)                                              \
  __CUDALINT_CASES_4(CASES, a, b, c, d, __VA_ARGS__) AT_DISPATCH_CASE(e, __VA_ARGS__)
#define __CUDALINT_CASES_6(CASES, a, b, c, d, e, f, ...)                                           \
  __CUDALINT_CASES_5(CASES, a, b, c, d, e, __VA_ARGS__) AT_DISPATCH_CASE(f, __VA_ARGS__)
#define __CUDALINT_CASES_7(CASES, a, b, c, d, e, f, g, ...)                                        \
  __CUDALINT_CASES_6(CASES, a, b, c, d, e, f, __VA_ARGS__) AT_DISPATCH_CASE(g, __VA_ARGS__)
#define __CUDALINT_CASES_8(CASES, a, b, c, d, e, f, g, h, ...)                                     \
  __CUDALINT_CASES_7(CASES, a, b, c, d, e, f, g, __VA_ARGS__) AT_DISPATCH_CASE(h, __VA_ARGS__)

#define __CUDALINT_DISPATCH_0(CASES, type, name, ...)                                              \
  AT_DISPATCH_SWITCH(type, name, CASES(__VA_ARGS__))
#define __CUDALINT_DISPATCH_1(CASES, a, type, name, ...)                                           \
  AT_DISPATCH_SWITCH(type, name, __CUDALINT_CASES_1(CASES, a, __VA_ARGS__))
#define __CUDALINT_DISPATCH_2(CASES, a, b, type, name, ...)                                        \
  AT_DISPATCH_SWITCH(type, name, __CUDALINT_CASES_2(CASES, a, b, __VA_ARGS__))
#define __CUDALINT_DISPATCH_3(CASES, a, b, c, type, name, ...)                                     \
  AT_DISPATCH_SWITCH(type, name, __CUDALINT_CASES_3(CASES, a, b, c, __VA_ARGS__))
#define __CUDALINT_DISPATCH_4(CASES, a, b, c, d, type, name, ...)                                  \
  AT_DISPATCH_SWITCH(type, name, __CUDALINT_CASES_4(CASES, a, b, c, d, __VA_ARGS__))
#define __CUDALINT_DISPATCH_5(CASES, a, b, c, d, e, type, name, ...)                               \
  AT_DISPATCH_SWITCH(type, name, __CUDALINT_CASES_5(CASES, a, b, c, d, e, __VA_ARGS__))
#define __CUDALINT_DISPATCH_6(CASES, a, b, c, d, e, f, type, name, ...)                            \
  AT_DISPATCH_SWITCH(type, name, __CUDALINT_CASES_6(CASES, a, b, c, d, e, f, __VA_ARGS__))
#define __CUDALINT_DISPATCH_7(CASES, a, b, c, d, e, f, g, type, name, ...)                         \
  AT_DISPATCH_SWITCH(type, name, __CUDALINT_CASES_7(CASES, a, b, c, d, e, f, g, __VA_ARGS__))
#define __CUDALINT_DISPATCH_8(CASES, a, b, c, d, e, f, g, h, type, name, ...)                      \
  AT_DISPATCH_SWITCH(type, name, __CUDALINT_CASES_8(CASES, a, b, c, d, e, f, g, h, __VA_ARGS__))

#define AT_DISPATCH_FLOATING_TYPES(...)                                                            \
  __CUDALINT_DISPATCH_0(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(...)                                                   \
  __CUDALINT_DISPATCH_0(AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF, __VA_ARGS__)
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(...)                                                    \
  __CUDALINT_DISPATCH_0(AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_COMPLEX_TYPES(...)                                                             \
  __CUDALINT_DISPATCH_0(AT_DISPATCH_CASE_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(...)                                                \
  __CUDALINT_DISPATCH_0(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES(...)                                                            \
  __CUDALINT_DISPATCH_0(AT_DISPATCH_CASE_INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES(...) __CUDALINT_DISPATCH_0(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_HALF(...)                                                        \
  __CUDALINT_DISPATCH_0(AT_DISPATCH_CASE_ALL_TYPES_AND_HALF, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX(...)                                                     \
  __CUDALINT_DISPATCH_0(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_BIT_TYPES(...) __CUDALINT_DISPATCH_0(AT_DISPATCH_CASE_BIT_TYPES, __VA_ARGS__)
#define AT_DISPATCH_QINT_BYTE_TYPES(...)                                                           \
  __CUDALINT_DISPATCH_0(AT_DISPATCH_CASE_QINT_BYTE_TYPES, __VA_ARGS__)
#define AT_DISPATCH_QINT_TYPES(...) __CUDALINT_DISPATCH_0(AT_DISPATCH_CASE_QINT_TYPES, __VA_ARGS__)
#define AT_DISPATCH_QINT_AND_SUB_BYTE_TYPES(...)                                                   \
  __CUDALINT_DISPATCH_0(AT_DISPATCH_CASE_QINT_AND_SUB_BYTE_TYPES, __VA_ARGS__)

#define AT_DISPATCH_CASE_FLOATING_TYPES_AND(...)                                                   \
  __CUDALINT_CASES_1(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND2(...)                                                  \
  __CUDALINT_CASES_2(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND3(...)                                                  \
  __CUDALINT_CASES_3(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND4(...)                                                  \
  __CUDALINT_CASES_4(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND5(...)                                                  \
  __CUDALINT_CASES_5(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND(...)                                                        \
  __CUDALINT_DISPATCH_1(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(...)                                                       \
  __CUDALINT_DISPATCH_2(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND3(...)                                                       \
  __CUDALINT_DISPATCH_3(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND4(...)                                                       \
  __CUDALINT_DISPATCH_4(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND5(...)                                                       \
  __CUDALINT_DISPATCH_5(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)

#define AT_DISPATCH_CASE_COMPLEX_TYPES_AND(...)                                                    \
  __CUDALINT_CASES_1(AT_DISPATCH_CASE_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_COMPLEX_TYPES_AND2(...)                                                   \
  __CUDALINT_CASES_2(AT_DISPATCH_CASE_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_COMPLEX_TYPES_AND(...)                                                         \
  __CUDALINT_DISPATCH_1(AT_DISPATCH_CASE_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_COMPLEX_TYPES_AND2(...)                                                        \
  __CUDALINT_DISPATCH_2(AT_DISPATCH_CASE_COMPLEX_TYPES, __VA_ARGS__)

#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND1(...)                                      \
  __CUDALINT_CASES_1(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND2(...)                                      \
  __CUDALINT_CASES_2(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND3(...)                                      \
  __CUDALINT_CASES_3(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND4(...)                                      \
  __CUDALINT_CASES_4(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND5(...)                                      \
  __CUDALINT_CASES_5(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND6(...)                                      \
  __CUDALINT_CASES_6(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND1(...)                                           \
  __CUDALINT_DISPATCH_1(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND2(...)                                           \
  __CUDALINT_DISPATCH_2(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND3(...)                                           \
  __CUDALINT_DISPATCH_3(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND4(...)                                           \
  __CUDALINT_DISPATCH_4(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND5(...)                                           \
  __CUDALINT_DISPATCH_5(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND6(...)                                           \
  __CUDALINT_DISPATCH_6(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)

#define AT_DISPATCH_CASE_INTEGRAL_TYPES_AND(...)                                                   \
  __CUDALINT_CASES_1(AT_DISPATCH_CASE_INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES_AND(...)                                                        \
  __CUDALINT_DISPATCH_1(AT_DISPATCH_CASE_INTEGRAL_TYPES, __VA_ARGS__)

#define AT_DISPATCH_CASE_ALL_TYPES_AND(...)                                                        \
  __CUDALINT_CASES_1(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND2(...)                                                       \
  __CUDALINT_CASES_2(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND3(...)                                                       \
  __CUDALINT_CASES_3(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND(...)                                                             \
  __CUDALINT_DISPATCH_1(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND2(...)                                                            \
  __CUDALINT_DISPATCH_2(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND3(...)                                                            \
  __CUDALINT_DISPATCH_3(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)

#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND(...)                                            \
  __CUDALINT_CASES_1(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND2(...)                                           \
  __CUDALINT_CASES_2(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND3(...)                                           \
  __CUDALINT_CASES_3(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND4(...)                                           \
  __CUDALINT_CASES_4(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND5(...)                                           \
  __CUDALINT_CASES_5(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND6(...)                                           \
  __CUDALINT_CASES_6(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND7(...)                                           \
  __CUDALINT_CASES_7(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND8(...)                                           \
  __CUDALINT_CASES_8(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(...)                                                 \
  __CUDALINT_DISPATCH_1(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(...)                                                \
  __CUDALINT_DISPATCH_2(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(...)                                                \
  __CUDALINT_DISPATCH_3(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND4(...)                                                \
  __CUDALINT_DISPATCH_4(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND5(...)                                                \
  __CUDALINT_DISPATCH_5(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND6(...)                                                \
  __CUDALINT_DISPATCH_6(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND7(...)                                                \
  __CUDALINT_DISPATCH_7(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND8(...)                                                \
  __CUDALINT_DISPATCH_8(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)

#define AT_DISPATCH_CASE_QINT_TYPES_AND(...)                                                       \
  __CUDALINT_CASES_1(AT_DISPATCH_CASE_QINT_TYPES, __VA_ARGS__)
#define AT_DISPATCH_QINT_TYPES_AND(...)                                                            \
  __CUDALINT_DISPATCH_1(AT_DISPATCH_CASE_QINT_TYPES, __VA_ARGS__)

#define AT_DISPATCH_INDEX_TYPES(type, name, ...)                                                   \
  AT_DISPATCH_SWITCH(type, name,                                                                   \
                     AT_PRIVATE_CASE_TYPE_USING_HINT(::c10::kInt, index_t, __VA_ARGS__)            \
                         AT_PRIVATE_CASE_TYPE_USING_HINT(::c10::kLong, index_t, __VA_ARGS__))

#define THO_DISPATCH_SWITCH AT_DISPATCH_SWITCH
#define THO_DISPATCH_CASE AT_DISPATCH_CASE
