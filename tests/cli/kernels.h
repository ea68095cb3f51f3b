// A program for each verdict. None has a finding, and each has its kernel on line 1.
#pragma once

#include <string>

namespace cudalint {

inline std::string programWith(const std::string &kernel) {
  return kernel + R"(
int main() {
  int *a;
  if (cudaMalloc(&a, 32 * sizeof(int)) || cudaMemset(a, 0, 32 * sizeof(int))) return 1;
  work<<<1, 32>>>(a);
  return cudaGetLastError() || cudaDeviceSynchronize() || cudaFree(a);
}
)";
}

inline const std::string checkedProgram =
    programWith("__global__ void work(int *a) { a[threadIdx.x] = 1; }");
/// Nothing says how much `table` points to.
inline const std::string partlyCheckedProgram =
    programWith("extern __device__ int *table; __global__ void work(int *a) {\n"
                "  a[threadIdx.x] = table[threadIdx.x];\n}");
inline const std::string uncheckedProgram = programWith("__global__ void work(int *a);");

} // namespace cudalint
