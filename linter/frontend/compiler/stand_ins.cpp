#include "frontend/compiler/stand_ins.h"

#include "frontend/disk/path_log.h"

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
      {"libraries/libcudacxx/atomics.h", "cuda/atomic cuda/std/atomic"},
      {"libraries/libcudacxx/barriers.h",
       "cuda/barrier cuda/latch cuda/pipeline cuda/semaphore cuda/std/barrier cuda/std/latch "
       "cuda/std/semaphore cuda_pipeline.h cuda_pipeline_primitives.h"},
      {"followed/libcudacxx/complex.h", "cuda/std/complex cuda/std/ccomplex"},
      {"followed/libcudacxx/functions.h",
       "cuda/cmath cuda/functional cuda/type_traits cuda/utility cuda/version cuda/std/algorithm "
       "cuda/std/array cuda/std/bit cuda/std/cassert cuda/std/cfloat cuda/std/chrono "
       "cuda/std/climits cuda/std/cmath cuda/std/concepts cuda/std/cstddef cuda/std/cstdint "
       "cuda/std/cstdlib cuda/std/cstring cuda/std/ctime cuda/std/functional "
       "cuda/std/initializer_list cuda/std/iterator cuda/std/limits cuda/std/memory "
       "cuda/std/numeric cuda/std/optional cuda/std/ratio cuda/std/span cuda/std/tuple "
       "cuda/std/type_traits cuda/std/utility cuda/std/variant cuda/std/version"},
      {"hip/runtime.h", "hip/hip_runtime.h hip/hip_runtime_api.h hip/hip_common.h hip/hip_ext.h "
                        "hip/hip_profile.h hip/hip_vector_types.h hip/hip_version.h "
                        "hip/device_functions.h hip/driver_types.h hip/math_functions.h"},
      {"hip/half.h", "hip/hip_fp16.h hip/hip_bf16.h"},
      {"hip/complex.h", "hip/hip_complex.h"},
      {"hip/cooperative_groups.h", "hip/hip_cooperative_groups.h"},
      {"hip/cub.h", "hipcub/hipcub.hpp"},
      {"windows/windows.h", "windows.h Windows.h tchar.h conio.h"},
  });
  return standIns;
}

const FolderStandIn *folderStandIn(llvm::StringRef spelled) {
  static constexpr auto standIns = std::to_array<FolderStandIn>({
      {"followed/torch/torch.h", "torch/ ATen/ c10/ THC/", "c10/macros/Macros.h", Tier::PyTorch},
      {"followed/torch/python.h", "pybind11/", "pybind11/pybind11.h"},
      {"libraries/thrust.h", "thrust/", "thrust/version.h"},
      {"libraries/cub.h", "cub/", "cub/cub.cuh"},
      {"followed/rapids/rmm.h", "rmm/", "rmm/device_buffer.hpp", Tier::Runtime, true},
      {"followed/rapids/raft.h", "raft/", "raft/core/handle.hpp", Tier::Runtime, true},
  });
  for (const FolderStandIn &standIn : standIns)
    for (const llvm::StringRef folder : llvm::split(standIn.folders, ' '))
      if (spelled.starts_with(folder))
        return &standIn;
  return nullptr;
}

bool isInInstalledPyTorch(llvm::StringRef path) {
  for (const llvm::StringRef folder : {"/ATen/", "/c10/", "/torch/", "/THC/", "/pybind11/"})
    for (size_t at = path.find(folder); at != llvm::StringRef::npos; at = path.find(folder, at + 1))
      // PyTorch's own source tree keeps these two apart.
      if (const llvm::StringRef root = path.take_front(at);
          existsOnLoggedDisk(root + "/c10/macros/Macros.h") &&
          existsOnLoggedDisk(root + "/ATen/ATen.h"))
        return true;
  return false;
}

} // namespace cudalint
