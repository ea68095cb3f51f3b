// The 16-bit and 8-bit floating-point types.
#pragma once

#define __CUDALINT_ARITHMETIC(T, op)                                                               \
  __host__ __device__ T operator op(const T &, const T &);                                         \
  __host__ __device__ T &operator op## = (T &, const T &);
#define __CUDALINT_COMPARISON(T, op) __host__ __device__ bool operator op(const T &, const T &);

#define __CUDALINT_HALF_OPERATIONS(T, h, lanes)                                                    \
  __CUDALINT_ARITHMETIC(T, +)                                                                      \
  __CUDALINT_ARITHMETIC(T, -)                                                                      \
  __CUDALINT_ARITHMETIC(T, *)                                                                      \
  __CUDALINT_ARITHMETIC(T, /)                                                                      \
  __CUDALINT_COMPARISON(T, ==)                                                                     \
  __CUDALINT_COMPARISON(T, !=)                                                                     \
  __CUDALINT_COMPARISON(T, <)                                                                      \
  __CUDALINT_COMPARISON(T, <=)                                                                     \
  __CUDALINT_COMPARISON(T, >)                                                                      \
  __CUDALINT_COMPARISON(T, >=)                                                                     \
  __host__ __device__ T operator-(const T &);                                                      \
  __host__ __device__ T __hadd##lanes(T, T), __hsub##lanes(T, T), __hmul##lanes(T, T),             \
      __##h##div(T, T), __hmax##lanes(T, T), __hmin##lanes(T, T), __hfma##lanes(T, T, T),          \
      __hneg##lanes(T), __habs##lanes(T);                                                          \
  __device__ T h##exp(T), h##log(T), h##sqrt(T), h##rsqrt(T), h##rcp(T), h##sin(T), h##cos(T);     \
  __device__ T atomicAdd(T *address, T val);                                                       \
  __device__ T __ldg(const T *), __ldcs(const T *), __ldcg(const T *);                             \
  __device__ T __shfl_sync(unsigned mask, T var, int srcLane, int width = warpSize);               \
  __device__ T __shfl_up_sync(unsigned mask, T var, unsigned delta, int width = warpSize);         \
  __device__ T __shfl_down_sync(unsigned mask, T var, unsigned delta, int width = warpSize);       \
  __device__ T __shfl_xor_sync(unsigned mask, T var, int laneMask, int width = warpSize);

#define __CUDALINT_CONVERSIONS(Half, T)                                                            \
  __host__ __device__ Half(T);                                                                     \
  __host__ __device__ operator T() const;

/// `name` is how the type is spelt within the names of functions.
#define __CUDALINT_HALF(Half, name, Other)                                                         \
  struct Half##_raw {                                                                              \
    unsigned short x;                                                                              \
  };                                                                                               \
  struct Half {                                                                                    \
    Half() = default;                                                                              \
    __host__ __device__ explicit Half(const Other &);                                              \
    __host__ __device__ Half(double);                                                              \
    __CUDALINT_CONVERSIONS(Half, Half##_raw)                                                       \
    __CUDALINT_CONVERSIONS(Half, float)                                                            \
    __CUDALINT_CONVERSIONS(Half, int)                                                              \
    __CUDALINT_CONVERSIONS(Half, unsigned)                                                         \
    __CUDALINT_CONVERSIONS(Half, long)                                                             \
    __CUDALINT_CONVERSIONS(Half, unsigned long)                                                    \
    __CUDALINT_CONVERSIONS(Half, long long)                                                        \
    __CUDALINT_CONVERSIONS(Half, unsigned long long)                                               \
    __host__ __device__ operator bool() const;                                                     \
    __host__ __device__ operator char() const;                                                     \
    __host__ __device__ operator signed char() const;                                              \
    __host__ __device__ operator unsigned char() const;                                            \
    __host__ __device__ operator short() const;                                                    \
    __host__ __device__ operator unsigned short() const;                                           \
    unsigned short __x;                                                                            \
  };                                                                                               \
  struct __align__(4) Half##2 {                                                                    \
    Half##2() = default;                                                                           \
    __host__ __device__ Half##2(const Half &x, const Half &y);                                     \
    Half x, y;                                                                                     \
  };                                                                                               \
  __CUDALINT_HALF_OPERATIONS(Half, h, )                                                            \
  __CUDALINT_HALF_OPERATIONS(Half##2, h2, 2)                                                       \
  __host__ __device__ bool __heq(Half, Half), __hne(Half, Half), __hlt(Half, Half),                \
      __hle(Half, Half), __hgt(Half, Half), __hge(Half, Half), __hisnan(Half), __hisinf(Half);     \
  __device__ unsigned __hgt2_mask(Half##2, Half##2);                                               \
  __host__ __device__ Half __float2##name(float), __float2##name##_rn(float),                      \
      __float2##name##_rz(float), __double2##name(double), __int2##name##_rn(int),                 \
      __ushort_as_##name(unsigned short), __short_as_##name(short), __low2##name(Half##2),         \
      __high2##name(Half##2);                                                                      \
  __host__ __device__ Half##2 make_##name##2(Half, Half), __halves2##name##2(Half, Half),          \
      __##name##2##name##2(Half), __float2##name##2_rn(float), __float22##name##2_rn(float2),      \
      __floats2##name##2_rn(float, float), __low2##name##2(Half##2), __high2##name##2(Half##2),    \
      __lows2##name##2(Half##2, Half##2), __highs2##name##2(Half##2, Half##2);                     \
  __host__ __device__ float __##name##2float(Half), __low2float(Half##2), __high2float(Half##2);   \
  __host__ __device__ float2 __##name##22float2(Half##2);                                          \
  __host__ __device__ int __##name##2int_rn(Half);                                                 \
  __host__ __device__ short __##name##_as_short(Half);                                             \
  __host__ __device__ unsigned short __##name##_as_ushort(Half);

struct __nv_bfloat16;
__CUDALINT_HALF(__half, half, __nv_bfloat16)
__CUDALINT_HALF(__nv_bfloat16, bfloat16, __half)
typedef __half half, __nv_half;
typedef __half2 half2, __nv_half2;
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define __CUDALINT_QUARTER(Quarter, Bits)                                                          \
  struct Quarter {                                                                                 \
    Quarter() = default;                                                                           \
    template <class T>                                                                             \
    __host__ __device__ explicit Quarter(T);                                                       \
    template <class T>                                                                             \
    __host__ __device__ explicit operator T() const;                                               \
    Bits __x;                                                                                      \
  };
__CUDALINT_QUARTER(__nv_fp8_e4m3, unsigned char)
__CUDALINT_QUARTER(__nv_fp8_e5m2, unsigned char)
__CUDALINT_QUARTER(__nv_fp8_e8m0, unsigned char)
__CUDALINT_QUARTER(__nv_fp4_e2m1, unsigned char)
__CUDALINT_QUARTER(__nv_fp4x2_e2m1, unsigned char)
__CUDALINT_QUARTER(__nv_fp4x4_e2m1, unsigned short)
__CUDALINT_QUARTER(__nv_fp8x2_e4m3, unsigned short)
__CUDALINT_QUARTER(__nv_fp8x2_e5m2, unsigned short)
__CUDALINT_QUARTER(__nv_fp8x4_e4m3, unsigned)
__CUDALINT_QUARTER(__nv_fp8x4_e5m2, unsigned)
typedef unsigned char __nv_fp8_storage_t;
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
__host__ __device__ __nv_fp8_storage_t __nv_cvt_float_to_fp8(float, __nv_saturation_t,
                                                             __nv_fp8_interpretation_t);
__host__ __device__ __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t,
                                                       __nv_fp8_interpretation_t);
__host__ __device__ __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x);
