// An exception keeps its type on the way out of a loop, so only its own handler runs.
#include <stdexcept>

void scan(const int *values, int count) {
  int *first, *second;
  cudaMalloc(&first, 4);
  cudaMalloc(&second, 4);
  try {
    for (int at = 0; at < count; ++at)
      if (values[at] < 0) throw std::range_error("negative");
  } catch (const std::bad_alloc &) {
    cudaFree(first);
    cudaFree(first);
  } catch (const std::range_error &) {
    cudaFree(second);
    cudaFree(second); // expect: double-free error
  }
}
