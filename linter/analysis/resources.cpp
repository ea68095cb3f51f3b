#include "analysis/resources.h"

#include "analysis/trace/trace.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace cudalint {
namespace {

struct Makers {
  llvm::StringLiteral names;
  Resource resource;
};

constexpr Resource handle(llvm::StringRef destroyer) {
  return {Space::Handle, Allocator::Handle, destroyer};
}

constexpr Makers makers[] = {
    {"cudaMalloc cudaMallocPitch cudaMallocAsync cudaMallocFromPoolAsync",
     {Space::Device, Allocator::CudaDevice, "cudaFree"}},
    {"cudaMallocManaged", {Space::Managed, Allocator::CudaDevice, "cudaFree"}},
    {"cudaMallocHost cudaHostAlloc", {Space::Pinned, Allocator::CudaHost, "cudaFreeHost"}},
    {"cudaStreamCreate cudaStreamCreateWithFlags cudaStreamCreateWithPriority",
     handle("cudaStreamDestroy")},
    {"cudaEventCreate cudaEventCreateWithFlags", handle("cudaEventDestroy")},
    {"cudaGraphCreate", handle("cudaGraphDestroy")},
    {"cudaGraphInstantiate cudaGraphInstantiateWithFlags", handle("cudaGraphExecDestroy")},
    {"cudaMallocArray cudaMalloc3DArray", handle("cudaFreeArray")},
    {"cudaCreateTextureObject", handle("cudaDestroyTextureObject")},
    {"cudaCreateSurfaceObject", handle("cudaDestroySurfaceObject")},
    {"cublasCreate", handle("cublasDestroy")},
    {"cufftCreate cufftPlan1d cufftPlan2d cufftPlan3d cufftPlanMany", handle("cufftDestroy")},
    {"curandCreateGenerator", handle("curandDestroyGenerator")},
    {"cusparseCreate", handle("cusparseDestroy")},
    {"cusolverDnCreate", handle("cusolverDnDestroy")},
    {"cudnnCreate", handle("cudnnDestroy")},
};

} // namespace

std::optional<Resource> resourceMadeBy(llvm::StringRef function) {
  function.consume_back("_v2");
  static const llvm::StringMap<Resource> byMaker = [] {
    llvm::StringMap<Resource> table;
    for (const auto &[names, resource] : makers)
      for (const llvm::StringRef name : llvm::split(names, ' '))
        table.try_emplace(name, resource);
    return table;
  }();
  const auto found = byMaker.find(function);
  return found == byMaker.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Resource> resourceOf(const Allocation &made) {
  return made.function ? resourceMadeBy(made.function->name) : std::nullopt;
}

bool destroysHandle(llvm::StringRef function) {
  function.consume_back("_v2");
  return llvm::any_of(makers, [&](const Makers &made) {
    return made.resource.allocator == Allocator::Handle && made.resource.destroyer == function;
  });
}

} // namespace cudalint
