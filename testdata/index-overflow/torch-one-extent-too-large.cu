#include <torch/extension.h>

// Only a single extent of 2^31 would get there, and that is not the fault of the product.
void *scratchFor(torch::Tensor cache, torch::Tensor table, bool isPaged) {
  const int pages = !isPaged ? 0 : table.size(1);
  const int pageSize = !isPaged ? 1 : cache.size(1);
  TORCH_CHECK(!isPaged || pageSize % 256 == 0);
  const int length = !isPaged ? cache.size(1) : pages * pageSize;
  void *scratch;
  cudaMalloc(&scratch, (length + 127) / 128 * 128);
  return scratch;
}
void *scratchForOnePage(torch::Tensor cache, torch::Tensor table) {
  const int pages = table.size(1);
  const int pageSize = cache.size(1);
  TORCH_CHECK(pages <= 1);
  void *scratch;
  cudaMalloc(&scratch, pages * pageSize);
  return scratch;
}
