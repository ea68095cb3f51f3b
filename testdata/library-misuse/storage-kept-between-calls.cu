#include <cub/cub.cuh>

static void *kept, *grown;
static size_t keptBytes, grownBytes;

void sortInKept(const int *keys, int *sorted, int count) {
  if (!kept) {
    cub::DeviceRadixSort::SortKeys(nullptr, keptBytes, keys, sorted, count);
    cudaMalloc(&kept, keptBytes);
  }
  cub::DeviceRadixSort::SortKeys(kept, keptBytes, keys, sorted, count); // expect: library-misuse warning
}

void sortInGrown(const int *keys, int *sorted, int count) {
  size_t needed = 0;
  cub::DeviceRadixSort::SortKeys(nullptr, needed, keys, sorted, count);
  if (needed > grownBytes) {
    cudaFree(grown);
    cudaMalloc(&grown, needed);
    grownBytes = needed;
  }
  cub::DeviceRadixSort::SortKeys(grown, grownBytes, keys, sorted, count);
}

class Ranking {
public:
  Ranking(int *keys, int *sorted, int count) : keys(keys), sorted(sorted), count(count) {
    cub::DeviceScan::InclusiveSum(nullptr, bytes, sorted, keys, count);
    cudaMalloc(&storage, bytes);
  }
  ~Ranking() { cudaFree(storage); }
  void rank() {
    cub::DeviceRadixSort::SortKeys(storage, bytes, keys, sorted, count); // expect: library-misuse warning
    cub::DeviceScan::InclusiveSum(storage, bytes, sorted, keys, count);
  }

private:
  int *keys, *sorted;
  int count;
  void *storage = nullptr;
  size_t bytes = 0;
};
