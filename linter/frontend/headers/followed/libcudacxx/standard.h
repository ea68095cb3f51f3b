// `cuda::std` is the standard library, since Clang lets a kernel call whatever is `constexpr`. The
// other headers here replace what a kernel could not use.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <iterator>
#include <limits>
#include <memory>
#include <numeric>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

namespace cuda {
namespace std {

using namespace ::std;

// Code specializes this, which a using-directive does not allow.
template <class T>
struct numeric_limits : ::std::numeric_limits<T> {};

} // namespace std
} // namespace cuda
