// The macros in the style of glog that PyTorch supplies. Their messages are not evaluated.
#pragma once

#include "checks.h"

struct __cudalint_log {
  template <class T>
  __cudalint_log &operator<<(const T &);
  __cudalint_log &operator<<(std::ostream &(*)(std::ostream &));
};

#define __CUDALINT_LOG_INFO                                                                        \
  if (true) {                                                                                      \
  } else                                                                                           \
    __cudalint_log()
#define __CUDALINT_LOG_WARNING __CUDALINT_LOG_INFO
#define __CUDALINT_LOG_ERROR __CUDALINT_LOG_INFO
#define __CUDALINT_LOG_FATAL                                                                       \
  if (true) {                                                                                      \
    __cudalint_fail();                                                                             \
  } else                                                                                           \
    __cudalint_log()

#ifndef LOG
#define LOG(severity) __CUDALINT_LOG_##severity
#define LOG_IF(severity, condition)                                                                \
  if (!(condition)) {                                                                              \
  } else                                                                                           \
    __CUDALINT_LOG_##severity
#define VLOG(level) __CUDALINT_LOG_INFO
#endif

#define __CUDALINT_CHECK(condition)                                                                \
  if (condition) {                                                                                 \
  } else                                                                                           \
    __CUDALINT_LOG_FATAL
#ifndef CHECK
#define CHECK __CUDALINT_CHECK
#endif
#define TORCH_CHECK_EQ(left, right) __CUDALINT_CHECK((left) == (right))
#define TORCH_CHECK_NE(left, right) __CUDALINT_CHECK((left) != (right))
#define TORCH_CHECK_LT(left, right) __CUDALINT_CHECK((left) < (right))
#define TORCH_CHECK_LE(left, right) __CUDALINT_CHECK((left) <= (right))
#define TORCH_CHECK_GT(left, right) __CUDALINT_CHECK((left) > (right))
#define TORCH_CHECK_GE(left, right) __CUDALINT_CHECK((left) >= (right))
