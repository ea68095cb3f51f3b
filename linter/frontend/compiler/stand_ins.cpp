#include "frontend/compiler/stand_ins.h"

#include <llvm/ADT/StringExtras.h>

#include <array>

namespace cudalint {

llvm::ArrayRef<StandIn> toolkitStandIns() {
  static constexpr auto standIns = std::to_array<StandIn>({
      {"cuda/nothing.h",
       "cuda.h cuda_runtime.h cuda_runtime_api.h cuda_device_runtime_api.h cuda_profiler_api.h "
       "cuda_gl_interop.h cuda_texture_types.h builtin_types.h channel_descriptor.h "
       "device_atomic_functions.h device_functions.h device_launch_parameters.h device_types.h "
       "driver_functions.h driver_types.h host_defines.h library_types.h math_functions.h "
       "texture_fetch_functions.h texture_types.h vector_functions.h vector_types.h "
       "crt/sm_70_rt.hpp"},
      {"cuda/half.h", "cuda_fp16.h cuda_bf16.h cuda_fp8.h cuda_fp4.h"},
      {"cuda/complex.h", "cuComplex.h"},
      {"cuda/constants.h", "math_constants.h"},
      {"cuda/wmma.h", "mma.h"},
      {"cuda/cooperative_groups.h", "cooperative_groups.h cooperative_groups/reduce.h "
                                    "cooperative_groups/scan.h cooperative_groups/memcpy_async.h"},
      {"libraries/cublas.h", "cublas.h cublas_v2.h cublasLt.h"},
      {"libraries/cudnn.h", "cudnn.h"},
      {"libraries/cufft.h", "cufft.h cufftXt.h"},
      {"libraries/curand.h", "curand.h"},
      {"libraries/curand_kernel.h", "curand_kernel.h"},
      {"libraries/cusolver.h", "cusolverDn.h cusolverSp.h"},
      {"libraries/cusparse.h", "cusparse.h cusparse_v2.h"},
      {"libraries/nccl.h", "nccl.h"},
      {"libraries/nvtx.h", "nvToolsExt.h nvtx3/nvToolsExt.h nvtx3/nvToolsExtCudaRt.h"},
  });
  return standIns;
}

const FolderStandIn *folderStandIn(llvm::StringRef spelled) {
  static constexpr auto standIns = std::to_array<FolderStandIn>({
      {"followed/torch/torch.h", "torch/ ATen/ c10/ THC/", "c10/macros/Macros.h"},
      {"followed/torch/python.h", "pybind11/", "pybind11/pybind11.h"},
      {"libraries/thrust.h", "thrust/", "thrust/version.h"},
      {"libraries/cub.h", "cub/", "cub/cub.cuh"},
  });
  for (const FolderStandIn &standIn : standIns)
    for (const llvm::StringRef folder : llvm::split(standIn.folders, ' '))
      if (spelled.starts_with(folder))
        return &standIn;
  return nullptr;
}

} // namespace cudalint
