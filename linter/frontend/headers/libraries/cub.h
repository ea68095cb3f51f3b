// Enough of CUB for the kernels that use it to parse.
#pragma once

#include "cub_checks.h"

#define CUB_VERSION 300000

namespace cub {

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE
};
enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE
};

struct Sum {};
struct Max {};
struct Min {};
struct NullType {};

#define __CUDALINT_COLLECTIVE(name, members, ...)                                                  \
  template <class T, __VA_ARGS__ int... configuration>                                             \
  struct name {                                                                                    \
    struct TempStorage {                                                                           \
      T items[1];                                                                                  \
    };                                                                                             \
    __device__ name();                                                                             \
    __device__ name(TempStorage &storage);                                                         \
    members                                                                                        \
  };
#define __CUDALINT_STEP(Result, name)                                                              \
  template <class... Arguments>                                                                    \
  __device__ Result name(Arguments &&...) {}
#define __CUDALINT_REDUCTIONS                                                                      \
  template <class... Arguments>                                                                    \
  __device__ T Sum(Arguments...) {}                                                                \
  template <class... Arguments>                                                                    \
  __device__ T Reduce(Arguments...) {}
#define __CUDALINT_SCANS                                                                           \
  __CUDALINT_STEP(void, InclusiveSum)                                                              \
  __CUDALINT_STEP(void, ExclusiveSum)                                                              \
  __CUDALINT_STEP(void, InclusiveScan)                                                             \
  __CUDALINT_STEP(void, ExclusiveScan)

__CUDALINT_COLLECTIVE(BlockReduce, __CUDALINT_REDUCTIONS)
__CUDALINT_COLLECTIVE(WarpReduce, __CUDALINT_REDUCTIONS)
__CUDALINT_COLLECTIVE(BlockScan, __CUDALINT_SCANS)
__CUDALINT_COLLECTIVE(WarpScan, __CUDALINT_SCANS)
__CUDALINT_COLLECTIVE(BlockLoad, __CUDALINT_STEP(void, Load), int, int,
                      BlockLoadAlgorithm = BLOCK_LOAD_DIRECT, )
__CUDALINT_COLLECTIVE(BlockStore, __CUDALINT_STEP(void, Store), int, int,
                      BlockStoreAlgorithm = BLOCK_STORE_DIRECT, )
#define __CUDALINT_EXCHANGES                                                                       \
  __CUDALINT_STEP(void, BlockedToStriped)                                                          \
  __CUDALINT_STEP(void, StripedToBlocked)                                                          \
  __CUDALINT_STEP(void, BlockedToWarpStriped)                                                      \
  __CUDALINT_STEP(void, WarpStripedToBlocked)                                                      \
  __CUDALINT_STEP(void, ScatterToBlocked)                                                          \
  __CUDALINT_STEP(void, ScatterToStriped)
#define __CUDALINT_FLAGS                                                                           \
  __CUDALINT_STEP(void, FlagHeads)                                                                 \
  __CUDALINT_STEP(void, FlagTails)                                                                 \
  __CUDALINT_STEP(void, FlagHeadsAndTails)
#define __CUDALINT_DIFFERENCES                                                                     \
  __CUDALINT_STEP(void, SubtractLeft)                                                              \
  __CUDALINT_STEP(void, SubtractRight)
#define __CUDALINT_SORTS                                                                           \
  __CUDALINT_STEP(void, Sort)                                                                      \
  __CUDALINT_STEP(void, StableSort)                                                                \
  __CUDALINT_STEP(void, SortDescending)                                                            \
  __CUDALINT_STEP(void, SortBlockedToStriped)                                                      \
  __CUDALINT_STEP(void, SortDescendingBlockedToStriped)
__CUDALINT_COLLECTIVE(BlockExchange, __CUDALINT_EXCHANGES, int, int, bool = false, )
__CUDALINT_COLLECTIVE(BlockDiscontinuity, __CUDALINT_FLAGS)
__CUDALINT_COLLECTIVE(BlockAdjacentDifference, __CUDALINT_DIFFERENCES)
__CUDALINT_COLLECTIVE(BlockRadixSort, __CUDALINT_SORTS, int, int, class = NullType, )
__CUDALINT_COLLECTIVE(BlockMergeSort, __CUDALINT_SORTS, int, int, class = NullType, )

#define __CUDALINT_DEVICE_WIDE(name)                                                               \
  template <class... Arguments>                                                                    \
  static cudaError_t name(void *d_temp_storage, size_t &temp_storage_bytes, Arguments...);

template <class T>
struct Uninitialized {
  __host__ __device__ T &Alias();

  alignas(T) char storage[sizeof(T)];
};

template <class T>
struct DoubleBuffer {
  DoubleBuffer();
  DoubleBuffer(T *current, T *alternate);
  T *Current(), *Alternate();

  T *d_buffers[2];
  int selector;
};

struct DeviceSegmentedReduce {
  __CUDALINT_DEVICE_WIDE(Sum)
  __CUDALINT_DEVICE_WIDE(Min)
  __CUDALINT_DEVICE_WIDE(Max)
  __CUDALINT_DEVICE_WIDE(Reduce)
};
struct DeviceReduce {
  __CUDALINT_DEVICE_WIDE(Sum)
  __CUDALINT_DEVICE_WIDE(Min)
  __CUDALINT_DEVICE_WIDE(Max)
  __CUDALINT_DEVICE_WIDE(Reduce)
  __CUDALINT_DEVICE_WIDE(ReduceByKey)
};
struct DevicePartition {
  __CUDALINT_DEVICE_WIDE(Flagged)
};
struct DeviceRunLengthEncode {
  __CUDALINT_DEVICE_WIDE(Encode)
};
struct DeviceScan {
  __CUDALINT_DEVICE_WIDE(InclusiveSum)
  __CUDALINT_DEVICE_WIDE(ExclusiveSum)
  __CUDALINT_DEVICE_WIDE(InclusiveScan)
  __CUDALINT_DEVICE_WIDE(ExclusiveScan)
};
struct DeviceRadixSort {
  __CUDALINT_DEVICE_WIDE(SortKeys)
  __CUDALINT_DEVICE_WIDE(SortKeysDescending)
  __CUDALINT_DEVICE_WIDE(SortPairs)
  __CUDALINT_DEVICE_WIDE(SortPairsDescending)
};
struct DeviceSelect {
  __CUDALINT_DEVICE_WIDE(Flagged)
  __CUDALINT_DEVICE_WIDE(If)
  __CUDALINT_DEVICE_WIDE(Unique)
};

} // namespace cub
