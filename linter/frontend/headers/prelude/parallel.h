#pragma clang system_header

#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

// CUB 3 has dropped these. A project's own replacements come first in a lookup.
#if CUB_VERSION >= 300000
namespace __cudalint_older_cub {
using Sum = ::cuda::std::plus<>;
using Max = ::cuda::maximum<>;
using Min = ::cuda::minimum<>;
} // namespace __cudalint_older_cub
namespace cub {
using namespace __cudalint_older_cub;
}
#endif

// A file may move CUB into a namespace of its own, which comes too late for this copy.
#undef CubDebug
#undef CubDebugExit
#include "../libraries/cub_checks.h"
