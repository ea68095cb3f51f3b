#pragma clang system_header

#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

// A file may move CUB into a namespace of its own, which comes too late for this copy.
#undef CubDebug
#undef CubDebugExit
#include "../libraries/cub_checks.h"
