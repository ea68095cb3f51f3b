// The dispatch that takes its types as a list.
#pragma once

#include "dispatch.h"

#define AT_WRAP(...) __VA_ARGS__
#define AT_EXPAND(...) __VA_ARGS__

#define AT_FLOATING_TYPES ::c10::kFloat, ::c10::kDouble
#define AT_INTEGRAL_TYPES ::c10::kInt, ::c10::kLong, ::c10::kByte, ::c10::kShort, ::c10::kChar
#define AT_BAREBONES_UNSIGNED_TYPES ::c10::kUInt16, ::c10::kUInt32, ::c10::kUInt64
#define AT_INTEGRAL_TYPES_V2 AT_INTEGRAL_TYPES, AT_BAREBONES_UNSIGNED_TYPES
#define AT_COMPLEX_TYPES ::c10::kComplexFloat, ::c10::kComplexDouble
#define AT_QINT_TYPES ::c10::kQInt8, ::c10::kQUInt8, ::c10::kQInt32
#define AT_FLOAT8_TYPES                                                                            \
  ::c10::kFloat8_e5m2, ::c10::kFloat8_e5m2fnuz, ::c10::kFloat8_e4m3fn, ::c10::kFloat8_e4m3fnuz,    \
      ::c10::kFloat8_e8m0fnu
#define AT_ALL_TYPES AT_FLOATING_TYPES, AT_INTEGRAL_TYPES
#define AT_ALL_TYPES_AND_COMPLEX AT_ALL_TYPES, AT_COMPLEX_TYPES

// A macro cannot name itself, so each case leaves the next one for a further scan: 32 in all.
#define __CUDALINT_SCAN_4(...) AT_EXPAND(AT_EXPAND(AT_EXPAND(__VA_ARGS__)))
#define __CUDALINT_SCAN_32(...)                                                                    \
  __CUDALINT_SCAN_4(__CUDALINT_SCAN_4(__CUDALINT_SCAN_4(__CUDALINT_SCAN_4(                         \
      __CUDALINT_SCAN_4(__CUDALINT_SCAN_4(__CUDALINT_SCAN_4(__CUDALINT_SCAN_4(__VA_ARGS__))))))))
#define __CUDALINT_NO_ARGUMENTS ()
#define __CUDALINT_NEXT_CASE() __CUDALINT_EACH_CASE
#define __CUDALINT_EACH_CASE(body, scalar, ...)                                                    \
  AT_DISPATCH_CASE(scalar, body)                                                                   \
  __VA_OPT__(__CUDALINT_NEXT_CASE __CUDALINT_NO_ARGUMENTS(body, __VA_ARGS__))
#define __CUDALINT_LISTED_CASES(...) __CUDALINT_SCAN_32(__CUDALINT_EACH_CASE(__VA_ARGS__))

#define AT_DISPATCH_V2(type, name, body, ...)                                                      \
  AT_DISPATCH_SWITCH(type, name, __CUDALINT_LISTED_CASES((body), __VA_ARGS__))
#define THO_DISPATCH_V2 AT_DISPATCH_V2
