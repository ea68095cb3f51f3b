#include "project/scan/back_ends.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <optional>

namespace cudalint {

std::set<BackEnd> backEndsNamedIn(llvm::StringRef path) {
  const std::string lowered = path.lower();
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(lowered, words, "/_-. ");
  std::set<BackEnd> named;
  for (const llvm::StringRef word : words)
    if (const auto backEnd = llvm::StringSwitch<std::optional<BackEnd>>(word)
                                 .Cases({"cuda", "nvidia", "nvcc"}, BackEnd::Cuda)
                                 .Cases({"hip", "rocm", "amd", "hipified"}, BackEnd::Hip)
                                 .Cases({"cpu", "serial", "omp", "openmp"}, BackEnd::Cpu)
                                 .Cases({"opencl", "ocl"}, BackEnd::OpenCl)
                                 .Cases({"sycl", "dpcpp", "oneapi", "xpu"}, BackEnd::Sycl)
                                 .Cases({"metal", "vulkan", "musa", "npu"}, BackEnd::Other)
                                 .Default(std::nullopt))
      named.insert(*backEnd);
  return named;
}

} // namespace cudalint
