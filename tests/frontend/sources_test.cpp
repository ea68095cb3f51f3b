#include "frontend/parsing.h"

namespace cudalint {
namespace {

using testing::Contains;

const std::string launcher = "__global__ void fill(int n) {}\nvoid run() { fill<<<1, 1>>>(1); }\n";

std::string inUtf16(const std::string &ascii, bool isBigEndian) {
  std::string bytes;
  for (const char character : ascii)
    bytes += isBigEndian ? std::string{'\0', character} : std::string{character, '\0'};
  return bytes;
}

TEST_P(ParsingEitherWay, TakesAnyExtensionForCuda) {
  for (const char *name : {"a.cu", "a.cuh", "a.h", "a.cpp"}) {
    const ParseResult result = parse(launcher, name);
    EXPECT_THAT(result.errors, IsEmpty()) << name;
    EXPECT_THAT(launchedKernels(result), ElementsAre("fill")) << name;
  }
}

TEST_P(ParsingEitherWay, KeepsAssertionsInReleaseBuilds) {
  request.flags = {"-DNDEBUG"};
  const ParseResult result = parse(R"(
    #include <cassert>
    constexpr int half(int n) { assert(n % 2 == 0); return n / 2; }
    int table[half(8)];
    __global__ void verify(const int *p) { assert(p); })");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_EQ(nodesOf(result, Op::Assert).size(), 2U);
}

TEST_P(ParsingEitherWay, AcceptsWhatOnlyNvccOrOldToolkitsHave) {
  const ParseResult result = parse(R"(
    #ifndef __NVCC__
    int broken = undeclared;
    #endif
    texture<float, 1, cudaReadModeElementType> samples;
    __global__ void copy(float *out) { __stcs(out, tex1Dfetch(samples, min(threadIdx.x, 3))); }
    int run(float *out, cudaDeviceProp properties) {
      cudaBindTexture(0, samples, out, 16);
      copy<<<1, {2, 2}>>>(out);
      cudaThreadSynchronize();
      return max(properties.clockRate, 1) + isfinite(1.0) + clock();
    })");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(launchedKernels(result), ElementsAre("copy"));
}

TEST_P(ParsingEitherWay, KeepsLaunchesFromKernels) {
  const ParseResult result =
      parse("__global__ void child() {}\n__global__ void parent() { child<<<1, 1>>>(); }");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(launchedKernels(result), ElementsAre("child"));
}

TEST_F(Parsing, KeepsTheConfigurationOfALaunchInALambda) {
  const ParseResult result =
      parse("__global__ void fill() {}\nvoid run() { [] { fill<<<1, 2, 48>>>(); }(); }");
  const auto launches = nodesOf(result, Op::Launch);
  ASSERT_EQ(launches.size(), 1U);
  EXPECT_EQ((*launches[0])[3].place.text(), "48");
}

TEST_F(Parsing, ReadsC) {
  const ParseResult result = parse(R"(
    #include <stdlib.h>
    float *grow(const float *restrict old, int class) {
      float *new = malloc(class * sizeof(float));
      cudaMemcpy(new, old, class, cudaMemcpyDeviceToHost);
      return new;
    })",
                                   "a.c");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(calledFunctions(result), Contains("cudaMemcpy"));
}

TEST_F(Parsing, ClearsAnyStructInC) {
  const ParseResult result = parse(R"(
    typedef struct { enum { DENSE, SPARSE } kind; float *cells; } Grid;
    Grid empty(void) {
      int one[] = {0}, two[2] = {0, 7};
      Grid grid = {0};
      return grid;
    })",
                                   "a.c");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_EQ(nodesOf(result, Op::Clear).size(), 3U);
  EXPECT_THAT(modelOf(result), HasSubstr("(address one)) (integer 0)"));
}

TEST_P(ParsingEitherWay, TakesASizedExternSharedArrayForDynamic) {
  const ParseResult result =
      parse("__global__ void clear() { extern __shared__ float tile[32][32]; tile[0][1] = 0; }");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(result.module.variables,
              Contains(testing::Field(&Variable::storage, Variable::Storage::DynamicShared)));
}

TEST_F(Parsing, SuppliesAMissingTemplateKeyword) {
  const ParseResult result = parse(R"(
    template <int N> struct Tile {
      template <int M> static __device__ void sum(int, int) {}
      template <int M> __device__ void shift(int) {}
      template <int M> __device__ void clear() {}
      int size;
    };
    template <int N> __global__ void fold(Tile<N> tile) {
      Tile<N>::sum<4>(1, 2);
      if (tile.size < 3)
        tile.shift<N>(1);
      tile.clear<2>();
    }
    void run() { fold<<<1, 1>>>(Tile<8>()); })");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(calledFunctions(result),
              testing::IsSupersetOf({"Tile::sum", "Tile::shift", "Tile::clear"}));
}

TEST_F(Parsing, ALateInstantiationMayNeedABuiltin) {
  const ParseResult result = parse(R"(
    struct Row { float cells[4]; };
    struct Wide { Row rows[2]; int count; __device__ Wide &self(); };
    struct Counted { __device__ Counted &operator=(const Counted &); };
    template <int N> struct Tile { Wide wide[N]; Counted counted; };
    template <int N> __global__ void copy(Tile<N> *tiles) { tiles[0] = tiles[1]; })");
  EXPECT_TRUE(functionNamed(result, "copy").hasBody);
}

TEST_F(Parsing, InstantiatesOnlySixBodiesOfALargeKernelTemplate) {
  const ParseResult result = parse(R"(
    #define TEN(x) x x x x x x x x x x
    template <int N> __device__ int scaled(int n) { TEN(TEN(TEN(n += N * n; n ^= N * n; n -= N * n;))) return n; }
    template <int N> __global__ void fill(int *out, int spare) { *out = scaled<N>(1); }
    template <int... N> void launch(int *out) { (..., fill<N><<<1, 1>>>(out, 0)); }
    void run(int *out) { launch<1, 2, 3, 4, 5, 6, 7, 8>(out); })");
  EXPECT_THAT(result.errors, IsEmpty());
  const auto launches = nodesOf(result, Op::Launch);
  ASSERT_EQ(launches.size(), 8U);
  for (const auto [index, launch] : llvm::enumerate(launches)) {
    const Function &kernel = *(*launch)[0].function;
    EXPECT_EQ(kernel.hasBody, index < 6);
    EXPECT_EQ(kernel.isOmitted, index >= 6);
    EXPECT_TRUE(kernel.parameters[0]->isUsed);
    EXPECT_FALSE(kernel.parameters[1]->isUsed);
  }
  EXPECT_THAT(result.module.functions,
              Contains(testing::Field(&Function::name, "scaled")).Times(6));
}

TEST_F(Parsing, TranscodesUtf16) {
  write("little.h", "\xff\xfe" + inUtf16(launcher, false));
  write("big.h", "\xfe\xff" + inUtf16("#include \"little.h\"\n", true));
  const ParseResult result = parse(inUtf16("#include \"big.h\"\n", false));
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(launchedKernels(result), ElementsAre("fill"));
}

TEST_F(Parsing, PrefersUnsavedText) {
  write("b.h", "nonsense");
  request.unsavedFiles = {{path("a.cu"), "#include \"b.h\"\n"}, {path("b.h"), launcher}};
  const ParseResult result = parse("nonsense");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(launchedKernels(result), ElementsAre("fill"));
}

TEST_F(Parsing, ReadsAFileThatWasNeverSaved) {
  request.path = path("new.cu");
  request.unsavedFiles = {{request.path, launcher}};
  EXPECT_EQ(failure(), "");
}

TEST_F(Parsing, CountsLaunchesAfterPreprocessing) {
  const ParseResult result = parse(R"(
    __global__ void fill() {}
    struct Out { friend Out &operator<<<>(Out &, int); };
    #define GO fill<<<1, 1>>>()
    void run() {
      GO; GO; // <<<
    #if 0
      GO;
    #endif
    })");
  EXPECT_EQ(result.module.launchesSighted.size(), 2U);
}

TEST_F(Parsing, GoesOnWithoutAHeader) {
  const ParseResult result = parse(R"(
    #include <absent/gpu.h>
    template <class T> __global__ void fill(T *out) { *out = 1; }
    void run(int *out) { fill<<<1, 1>>>(out); })");
  EXPECT_THAT(result.missingHeaders, ElementsAre("absent/gpu.h"));
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_TRUE(functionNamed(result, "fill").hasBody);
}

TEST_F(Parsing, AsksWhereAHeaderIs) {
  write("far/once.h", "#pragma once\n#include \"beside.h\"\n" + launcher);
  write("far/beside.h", "#include <beside.h>\n");
  request.findHeader = [&](const HeaderQuery &query) {
    const llvm::StringRef spelled = query.spelled;
    return path("far/" + spelled.str());
  };
  const ParseResult result = parse("#include <once.h>\n#include \"once.h\"\n");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(result.missingHeaders, IsEmpty());
  EXPECT_THAT(result.includedFiles, ElementsAre(path("far/once.h"), path("far/beside.h")));
  EXPECT_THAT(launchedKernels(result), ElementsAre("fill"));
}

TEST_P(ParsingEitherWay, LetsAProjectHaveItsOwnCudaHeader) {
  write("include/cuda.h", "#define BLOCK 32\n");
  request.flags = {"-I", path("include")};
  const ParseResult result = parse("#include <cuda.h>\nint block = BLOCK;\n" + launcher);
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(launchedKernels(result), ElementsAre("fill"));
}

TEST_P(ParsingEitherWay, LetsAProjectReuseNamesFromHeadersThatItDidNotInclude) {
  const ParseResult result = parse(R"(
    #include <cstdio>
    using namespace std;
    int map, texture;
    __global__ void fill(int n) {}
    void run() { fill<<<1, texture>>>(map); })");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(launchedKernels(result), ElementsAre("fill"));
}

TEST_F(Parsing, SkipsTheBodiesOfSystemFunctionsUnlessFollowed) {
  write("system/plain.h", "inline void plain() {}\n");
  write("system/followed/small.h", "inline void small() {}\n");
  request.flags = {"-isystem", path("system")};
  const ParseResult result =
      parse("#include <plain.h>\n#include <followed/small.h>\nvoid run() { plain(); small(); }");
  EXPECT_FALSE(functionNamed(result, "plain").hasBody);
  EXPECT_TRUE(functionNamed(result, "small").hasBody);
}

TEST_F(Parsing, NamesWhatItCannotWorkWith) {
  request.path = path("absent.cu");
  EXPECT_THAT(failure(), HasSubstr("cannot read " + request.path));
  request.path = folder();
  EXPECT_THAT(failure(), HasSubstr("not a regular file"));
  parse(launcher);
  request.architecture = 7;
  EXPECT_THAT(failure(), HasSubstr("sm_7"));
  request.architecture = 80;
  request.cudaPath = folder();
  EXPECT_THAT(failure(), HasSubstr("no CUDA toolkit in " + folder()));
}

} // namespace
} // namespace cudalint
