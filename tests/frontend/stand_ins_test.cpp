#include "frontend/compiler/stand_ins.h"
#include "frontend/compiler/toolkit.h"
#include "frontend/parsing.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Regex.h>

namespace cudalint {
namespace {

using testing::Contains;
using testing::IsSupersetOf;

/// A declaration for each `name = number` in a header, which compiles only if the two are equal.
std::string checksOfEnumerators(llvm::StringRef header) {
  const llvm::Regex enumerator("[ {]((cuda[A-Z]|CU|nccl)[A-Za-z0-9_]+) = (-?[0-9]+)");
  std::string checks;
  for (llvm::SmallVector<llvm::StringRef> match; enumerator.match(header, &match);) {
    checks +=
        ("extern int check_" + match[1] + "[" + match[1] + " == " + match[3] + " ? 1 : -1];\n")
            .str();
    header = header.drop_front(match[0].end() - header.begin());
  }
  return checks;
}

TEST_F(Parsing, StandInsAgreeWithTheToolkitOnEveryEnumerator) {
  const std::string toolkit = llvm::cantFail(findToolkitHeaders(""));
  if (toolkit.empty() || !llvm::sys::fs::exists(toolkit + "/cccl"))
    GTEST_SKIP() << "needs CUDA 13";
  const auto checksOf = [](const std::string &name) {
    return checksOfEnumerators(contentsOf(repositoryPath("linter/frontend/headers/" + name)));
  };
  std::string source;
  for (const char *header : {"runtime_types.h", "graphs.h", "textures.h", "driver.h"})
    source += checksOf(std::string("cuda/") + header);
  for (const StandIn &standIn : toolkitStandIns())
    if (const std::string checks = checksOf(standIn.header.str()); !checks.empty())
      for (const llvm::StringRef name : llvm::split(standIn.replaces, ' '))
        if (name != "cublas.h")
          source = "#include <" + name.str() + ">\n" + source + checks;
  EXPECT_GT(linesOf(source).size(), 300U);
  EXPECT_THAT(parse(source).errors, IsEmpty());
}

TEST(StandIns, GiveTheSameFindingsAsTheToolkit) {
  if (llvm::cantFail(findToolkitHeaders("")).empty())
    GTEST_SKIP() << "needs a toolkit";
  // The toolkit's macros add `_v2` to some names.
  const Outcome outcome = Sandbox().shell(R"(
    cp -r "$REPOSITORY"/testdata . && cd testdata
    cudalint --all | sed "s/_v2'/'/" >../real.txt
    cudalint --all --cuda-path none >../ours.txt
    grep -q error ../real.txt && diff ../real.txt ../ours.txt)");
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST_P(ParsingEitherWay, GivesLibcudacxxsTypesTheirSizes) {
  const ParseResult result = parse(R"(
    #include <cuda/barrier>
    #include <cuda/pipeline>
    #include <cuda/semaphore>
    #include <cuda/std/complex>
    #include <cuda/std/tuple>
    template <class T, size_t size, size_t alignment>
    using Has = char[sizeof(T) == size && alignof(T) == alignment ? 1 : -1];
    Has<cuda::atomic<char>, 4, 4> small;
    Has<cuda::atomic<double>, 8, 8> wide;
    Has<cuda::barrier<cuda::thread_scope_block>, 8, 8> barrier;
    Has<cuda::pipeline_shared_state<cuda::thread_scope_block, 2>, 40, 8> stages;
    Has<cuda::binary_semaphore<cuda::thread_scope_device>, 4, 4> semaphore;
    Has<cuda::std::complex<double>, 16, 16> number;
    Has<cuda::std::tuple<char, int, char>, 12, 4> three;
    __device__ int sum(cuda::std::tuple<int, int> both) {
      auto [left, right] = both;
      both = cuda::std::make_tuple(right, left);
      return cuda::std::get<0>(both);
    })");
  EXPECT_THAT(result.errors, IsEmpty());
}

TEST_F(Parsing, EveryStandInParsesAlone) {
  request.cudaPath = "none";
  for (const StandIn &standIn : toolkitStandIns()) {
    const ParseResult result = parse("#include <" + standIn.replaces.split(' ').first.str() + ">");
    EXPECT_THAT(result.errors, IsEmpty()) << standIn.header.str();
    EXPECT_THAT(result.missingHeaders, IsEmpty()) << standIn.header.str();
  }
}

TEST_F(Parsing, FallsBackWhenTheToolkitDoesNotParse) {
  write("cuda/include/cuda_runtime_api.h", "nonsense");
  write("cuda/include/driver_types.h", "nonsense");
  write("cuda/include/cuda.h", "nonsense");
  request.cudaPath = path("cuda");
  request.cacheDirectory = "";
  const ParseResult result = parse("#include <cuda.h>\nvoid run() { cudaDeviceSynchronize(); }");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(calledFunctions(result), ElementsAre("cudaDeviceSynchronize"));
}

TEST_P(ParsingEitherWay, KnowsHalfTypesGroupsAndLibraries) {
  const ParseResult result = parse(R"(
    #include <cooperative_groups.h>
    #include <cub/cub.cuh>
    #include <cublas_v2.h>
    #include <cuda_fp16.h>
    #include <thrust/device_vector.h>
    namespace cg = cooperative_groups;
    __global__ void sum(const half *in, float *out) {
      __shared__ cub::BlockReduce<float, 64>::TempStorage storage;
      cg::thread_block block = cg::this_thread_block();
      float value = cg::tiled_partition<32>(block).shfl_down(__half2float(in[threadIdx.x]), 1);
      block.sync();
      atomicAdd(out, cub::BlockReduce<float, 64>(storage).Sum(expf(value)));
    }
    void run(const half *in, cublasHandle_t handle) {
      thrust::device_vector<float> out(1);
      sum<<<1, 64>>>(in, thrust::raw_pointer_cast(out.data()));
      cublasDestroy(handle);
    })");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(calledFunctions(result),
              IsSupersetOf({"thrust::detail::vector_base::data", "atomicAdd"}));
  EXPECT_THAT(calledFunctions(result), Contains(testing::EndsWith("::thread_block::sync")));
}

TEST_P(ParsingEitherWay, UnderstandsAPyTorchExtension) {
  const ParseResult result = parse(R"(
    #include <ATen/cuda/CUDAContext.h>
    #include <torch/extension.h>
    template <class T> __global__ void copy(T *out, const T *in, int n) {
      CUDA_KERNEL_LOOP(i, n) out[i] = in[i];
    }
    __global__ void clear(torch::PackedTensorAccessor32<at::Half, 2> cells) {
      cells[blockIdx.x][threadIdx.x] = 0;
    }
    at::Tensor forward(at::Tensor in) {
      TORCH_CHECK(in.dim() == 2, "expected a matrix, got ", in.sizes());
      auto out = torch::zeros({in.size(0), 3}, in.options().dtype(torch::kFloat));
      AT_DISPATCH_FLOATING_TYPES_AND_HALF(in.scalar_type(), "copy", ([&] {
        copy<scalar_t><<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(
            out.data_ptr<scalar_t>(), in.data_ptr<scalar_t>(), in.numel());
      }));
      clear<<<1, 2>>>(in.packed_accessor32<at::Half, 2>());
      C10_CUDA_KERNEL_LAUNCH_CHECK();
      return out.view({-1});
    }
    PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward, py::arg("in")); })");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(result.missingHeaders, IsEmpty());
  EXPECT_THAT(launchedKernels(result),
              testing::UnorderedElementsAre("copy", "copy", "copy", "clear"));
  EXPECT_THAT(calledFunctions(result),
              IsSupersetOf({"__cudalint_device_allocate", "__cudalint_current_stream",
                            "__cudalint_fail", "cudaGetLastError"}));
}

TEST_P(ParsingEitherWay, KeepsCubsChecksWhenItIsMovedToANamespace) {
  const ParseResult result = parse(R"(
    #define CUB_NS_PREFIX namespace mine {
    #define CUB_NS_POSTFIX }
    #define CUB_NS_QUALIFIER ::mine::cub
    #include <cub/cub.cuh>
    namespace mine { void run() { CubDebugExit(cudaDeviceSynchronize()); } })");
  EXPECT_THAT(result.errors, IsEmpty());
}

TEST_F(Parsing, DispatchesEveryType) {
  const auto casesOf = [&](const std::string &dispatch) {
    const ParseResult result =
        parse("#include <ATen/ATen.h>\n__global__ void idle() {}\nvoid run(at::ScalarType type) {" +
              dispatch + " type, \"\", [] { idle<<<1, sizeof(scalar_t)>>>(); }); }");
    EXPECT_THAT(result.errors, IsEmpty()) << dispatch;
    return launchedKernels(result).size();
  };
  EXPECT_EQ(casesOf("AT_DISPATCH_REDUCED_FLOATING_TYPES("), 2U);
  EXPECT_EQ(casesOf("AT_DISPATCH_INTEGRAL_TYPES("), 5U);
  EXPECT_EQ(casesOf("AT_DISPATCH_QINT_TYPES("), 3U);
  EXPECT_EQ(casesOf("AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(at::kHalf, at::kBool,"), 11U);
}

TEST_P(ParsingEitherWay, KnowsClusters) {
  const ParseResult result = parse(R"(
    #include <cooperative_groups.h>
    __global__ void wait() { cooperative_groups::this_cluster().sync(); })");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(calledFunctions(result), Contains(testing::EndsWith("::cluster_group::sync")));
}

TEST_F(Parsing, KnowsWhichOfPyTorchsLogsAreFatal) {
  const ParseResult result = parse(R"(
    #include <ATen/ATen.h>
    void run(int n) {
      CHECK(n > 0) << "n is " << n;
      if (n > 8)
        LOG(FATAL) << "too many" << std::endl;
      else
        LOG(INFO) << n;
    })");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(calledFunctions(result), Contains("__cudalint_fail").Times(2));
}

TEST_F(Parsing, PrefersItsOwnPyTorchToAnInstalledOne) {
  for (const char *header : {"c10/macros/Macros.h", "ATen/ATen.h", "torch/api/torch/types.h"})
    write(std::string("include/") + header, "nonsense\n");
  write("include/other.h", "constexpr int fromOther = 1;\n");
  request.flags = {"-I", path("include"), "-I", path("include/torch/api")};
  const ParseResult result = parse(R"(
    #include <ATen/ATen.h>
    #include <other.h>
    #include <torch/types.h>
    long run(at::Tensor t) { return t.size(fromOther); })");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(result.missingHeaders, IsEmpty());
}

TEST_F(Parsing, LeavesPyTorchsOwnSourcesAlone) {
  write("torch/c10/macros/Macros.h", "namespace at { struct Tensor { void real(); }; }\n");
  request.flags = {"-isystem", path("torch")};
  const ParseResult result = parse(
      "#include <THC/THC.h>\n#include <c10/macros/Macros.h>\nvoid run(at::Tensor t) { t.real(); }");
  EXPECT_THAT(result.missingHeaders, ElementsAre("THC/THC.h"));
  EXPECT_THAT(calledFunctions(result), Contains("at::Tensor::real"));
}

} // namespace
} // namespace cudalint
