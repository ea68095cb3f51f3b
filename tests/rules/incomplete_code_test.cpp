// What the rules say where a file is not the whole story: callers elsewhere, or code that is lost.
#include "support/sandbox.h"

namespace cudalint {
namespace {

class AcrossFiles : public testing::Test, protected Sandbox {
protected:
  void writeLauncher() {
    write("flip.cu", "__global__ void flip(int *bits) {\n"
                     "  bits[blockIdx.x * blockDim.x + threadIdx.x] = 1;\n"
                     "}\n"
                     "void flipAll(int *bits, int count) { flip<<<count / 128, 128>>>(bits); }\n");
  }

  void writeProgram(int allocated, int passed) {
    write("main.cu", "void flipAll(int *bits, int count);\n"
                     "int main() {\n"
                     "  int *bits;\n"
                     "  cudaMalloc(&bits, " +
                         std::to_string(allocated) +
                         " * sizeof(int));\n"
                         "  flipAll(bits, " +
                         std::to_string(passed) +
                         ");\n"
                         "}\n");
  }
};

TEST_F(AcrossFiles, AParameterIsAnInputOnlyWhileNoProgramFixesIt) {
  writeLauncher();
  EXPECT_THAT(lint("flip.cu").places("incomplete-grid"), ElementsAre("flip.cu:4"));
  writeProgram(4096, 4096);
  EXPECT_THAT(lint("flip.cu").places("incomplete-grid"), IsEmpty());
  writeProgram(4000, 4000);
  EXPECT_THAT(lint("flip.cu").out, HasSubstr("error: the grid is rounded down"));
}

TEST_F(AcrossFiles, TheCountOfTemplateArgumentsPicksAKernelWhoseArgumentsAreUnknown) {
  write("a.cu", R"(#include "missing/vector.h"
template <int Threads>
__global__ __launch_bounds__(Threads) void count(int *out) { out[threadIdx.x] = 0; }
template <int Lanes, int Threads>
__global__ __launch_bounds__(Threads) void count(int *out) { out[threadIdx.x] = Lanes; }
void run(lib::Vector &out) {
  count<8, 256><<<1, 256>>>(out.raw());
  count<8, 64><<<1, 256>>>(out.raw());
  count<128><<<1, 256>>>(out.raw());
}
)");
  EXPECT_THAT(lint("a.cu").places("invalid-launch-config"), ElementsAre("a.cu:8", "a.cu:9"));
}

TEST_F(AcrossFiles, ACallerIsAskedAboutALaunchOfAnUnknownKernel) {
  write("rows.h", "void rows(float *a, int batch, bool isWanted);\nvoid other(float *a);\n");
  write("a.cu", R"(#include "rows.h"
void (*chooseKernel())(float *, int);
__global__ void clear(float *a) { a[0] = 0; }
void other(float *a) { clear<<<1, 1>>>(a); }
void rows(float *a, int batch, bool isWanted) {
  if (isWanted) chooseKernel()<<<dim3(1, batch), 32>>>(a, batch);
  other(a);
}
)");
  write("b.cpp", "#include \"rows.h\"\nvoid run(float *a, int n) { rows(a, n, false); }\n");
  const Outcome outcome = lint("a.cu --select invalid-launch-config");
  EXPECT_LT(outcome.status, 2) << outcome.err;
  write("b.cpp", "#include \"rows.h\"\nvoid run(float *a, int n) { rows(a, n, true); }\n");
  EXPECT_THAT(lint("a.cu").places("invalid-launch-config"), ElementsAre("a.cu:6"));
}

TEST_F(AcrossFiles, AnInputIsNamedAsItsReaderNamesItAndNotByAnInnerMember) {
  write("grid.h", "class Grid {\n  int extents_[2];\n\npublic:\n"
                  "  int width() const { return extents_[1]; }\n};\n");
  write("a.cu", "#include \"grid.h\"\n"
                "__global__ void flip(int *bits) { bits[blockIdx.x * 128 + threadIdx.x] = 1; }\n"
                "void flipAll(int *bits, const Grid &grid) {\n"
                "  const int columns = grid.width();\n"
                "  flip<<<columns / 128, 128>>>(bits);\n"
                "}\n");
  EXPECT_THAT(lint("a.cu").out, HasSubstr("rounded down with columns = "));
}

TEST_F(AcrossFiles, WhatEveryCallerEnsuresIsAFact) {
  writeLauncher();
  const std::string declaration = "void flipAll(int *bits, int count);\n";
  write("tiles.cpp",
        declaration + "void flipTiles(int *bits, int tiles) { flipAll(bits, tiles * 128); }\n");
  EXPECT_THAT(lint("flip.cu").places("incomplete-grid"), IsEmpty());
  write("rows.cpp",
        declaration + "void flipRows(int *bits, int rows) { flipAll(bits, rows * 3); }\n");
  EXPECT_THAT(lint("flip.cu").places("incomplete-grid"), ElementsAre("flip.cu:4"));
}

TEST_F(AcrossFiles, ANamedConstantBoundsWhatACallerPassesThoughTheCallIsNotReached) {
  writeLauncher();
  const auto callWith = [&](const std::string &count) {
    write("caller.cpp", "void flipAll(int *bits, int count);\n"
                        "void run(int *bits) { const int count = " +
                            count + "; if (false) flipAll(bits, count); }\n");
    return lint("flip.cu").places("incomplete-grid");
  };
  EXPECT_THAT(callWith("128"), IsEmpty());
  EXPECT_THAT(callWith("70000"), ElementsAre("flip.cu:4"));
}

TEST_F(AcrossFiles, AConstantIsFollowedThroughLocalsAndParameters) {
  writeLauncher();
  write("middle.cpp", "void flipAll(int *bits, int count);\n"
                      "void pass(int *bits, int count) { if (false) flipAll(bits, count); }\n");
  const auto callWith = [&](const std::string &count) {
    write("outer.cpp", "void pass(int *bits, int count);\n"
                       "void run(int *bits, int n) { int count = " +
                           count + "; pass(bits, count); }\n");
    return lint("flip.cu").places("incomplete-grid");
  };
  EXPECT_THAT(callWith("n < 128 ? 128 : 1 << 8"), IsEmpty());
  EXPECT_THAT(callWith("n < 128 ? 128 : n"), ElementsAre("flip.cu:4"));
}

TEST_F(AcrossFiles, AProjectsOwnAllocatorIsFollowed) {
  write("memory.cu", "bool succeeds(cudaError_t status) { return status == cudaSuccess; }\n"
                     "void allocate(float *&cells, int n) { cudaMalloc(&cells, 4 * n); }\n");
  write("work.cu",
        "bool succeeds(cudaError_t status);\n"
        "void allocate(float *&cells, int n);\n"
        "void clear(int n) { float *cells; allocate(cells, n); cudaMemset(cells, 0, 4); }\n"
        "void wait() {\n"
        "  cudaStream_t stream;\n"
        "  if (succeeds(cudaStreamCreate(&stream))) cudaStreamDestroy(stream);\n"
        "  if (succeeds(cudaStreamCreate(&stream))) cudaStreamSynchronize(stream);\n"
        "}\n");
  EXPECT_THAT(lint("work.cu").places("device-memory-leak"), ElementsAre("work.cu:3", "work.cu:7"));
}

TEST_F(AcrossFiles, ATemplateThatIsBoundToPythonIsACaller) {
  writeLauncher();
  const auto bind = [&](const std::string &binding) {
    write("ops.cpp",
          "#include <torch/extension.h>\n"
          "void flipAll(int *bits, int count);\n"
          "template <int tile> void flipTiles(int *bits, int n) { flipAll(bits, n * tile); }\n"
          "PYBIND11_MODULE(ops, m) { m.def(\"flip\", " +
              binding + "); }\n");
    return lint("flip.cu").places("incomplete-grid");
  };
  EXPECT_THAT(bind("&flipTiles<128>"), IsEmpty());
  EXPECT_THAT(bind("&flipTiles<3>"), ElementsAre("flip.cu:4"));
}

TEST_F(AcrossFiles, ACudaFileIsBuiltWithTheProjectsSwitchForCuda) {
  write("a.cu", "#ifdef _CUDA_ENABLED\n#define COUNT 256\n#else\n#define COUNT 32\n#endif\n"
                "__global__ void fill() { __shared__ int s[COUNT]; s[threadIdx.x] = 0; }\n"
                "void run() { fill<<<1, 256>>>(); }\n");
  const Outcome guessed = lint("a.cu");
  EXPECT_THAT(guessed.places("out-of-bounds"), IsEmpty());
  EXPECT_THAT(guessed.err, HasSubstr("_CUDA_ENABLED"));
  EXPECT_THAT(lint("a.cu -- -U_CUDA_ENABLED").places("out-of-bounds"), ElementsAre("a.cu:6"));
}

TEST_F(AcrossFiles, TheSizesThatACallersClassKeepsAreNotTakenToBeHuge) {
  write("clear.cu", "__global__ void clear(float *cells, int nx, int ny) {\n"
                    "  cells[(blockIdx.y * ny + blockIdx.x) * nx + threadIdx.x] = 0;\n}\n"
                    "void clearAll(float *cells, int nx, int ny, int nz) {\n"
                    "  clear<<<dim3(ny, nz), 32>>>(cells, nx, ny);\n}\n");
  const std::string declaration = "void clearAll(float *cells, int nx, int ny, int nz);\n";
  write("grid.cpp", declaration + "struct Grid { int nx, ny, nz; float *cells; void reset(); };\n"
                                  "void Grid::reset() { clearAll(cells, nx, ny, nz); }\n");
  EXPECT_THAT(lint("clear.cu").places("index-overflow"), IsEmpty());
  write("grid.cpp",
        declaration +
            "void reset(float *cells, int x, int y, int z) { clearAll(cells, x, y, z); }\n");
  EXPECT_THAT(lint("clear.cu").places("index-overflow"), ElementsAre("clear.cu:2"));
}

TEST_F(AcrossFiles, AKernelAloneIsCheckedWithItsProgramsSizes) {
  writeLauncher();
  writeProgram(1000, 1024);
  const Outcome outcome = lint("flip.cu");
  EXPECT_THAT(outcome.places("unbounded-index"), ElementsAre("flip.cu:2"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("[unchecked-call]"))) << "main.cu was not asked for";
}

TEST_F(AcrossFiles, ADefinitionMayAddConstToAParameter) {
  write("shape.h", "struct Shape { int count; };\nvoid clear(int *cells, Shape shape);\n");
  write("clear.cu",
        "#include \"shape.h\"\n"
        "__global__ void zero(int *cells) { cells[threadIdx.x] = 0; }\n"
        "void clear(int *const cells, const Shape shape) { zero<<<1, shape.count>>>(cells); }\n");
  write("main.cu", "#include \"shape.h\"\n"
                   "int main() { int *cells; cudaMalloc(&cells, 64); clear(cells, {17}); }\n");
  EXPECT_THAT(lint().out, HasSubstr("thread 16 writes element 16 of 16"));
}

TEST_F(AcrossFiles, TheLaunchingFileMayRaiseTheStackLimit) {
  write("walk.cu", "__device__ int walk(const int *next, int at) {\n"
                   "  return next[at] < 0 ? at : walk(next, next[at]) + 1;\n"
                   "}\n"
                   "__global__ void search(int *next) { *next = walk(next, 0); }\n");
  EXPECT_THAT(lint("walk.cu").places("device-recursion"), ElementsAre("walk.cu:2"));
  write("run.cu", "__global__ void search(int *next);\n"
                  "void run(int *next) {\n"
                  "  cudaDeviceSetLimit(cudaLimitStackSize, 65536);\n"
                  "  search<<<1, 1>>>(next);\n"
                  "}\n");
  EXPECT_THAT(lint("walk.cu").places("device-recursion"), IsEmpty());
}

TEST_F(AcrossFiles, AnExplicitInstantiationLeavesTheCheckToItsCallers) {
  write("stamp.cuh", "template <int N> __global__ void stamp(int *out) { *out = N; }\n"
                     "template <int N> void launchStamp(int *out) { stamp<N><<<1, 1>>>(out); }\n"
                     "extern template void launchStamp<1>(int *);\n"
                     "template <int N> static void pick(int *out) { launchStamp<N>(out); }\n");
  write("instance.cu", "#include \"stamp.cuh\"\ntemplate void launchStamp<1>(int *);\n");
  write("caller.cu", "#include \"stamp.cuh\"\n"
                     "cudaError_t run(int *out) { pick<1>(out); return cudaGetLastError(); }\n");
  const Outcome outcome = lint();
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

/// Lints a file that does not compile, and yields the lines that `rule` reports.
Strings reportedDespiteErrors(const std::string &rule, const std::string &source) {
  const Sandbox sandbox;
  sandbox.write("a.cu", source);
  const Outcome outcome = sandbox.lint("--select " + rule);
  EXPECT_THAT(outcome.err, HasSubstr("compile errors"));
  return outcome.places(rule);
}

TEST(LostCode, MayHaveSetAnyGlobal) {
  EXPECT_THAT(reportedDespiteErrors("host-pointer-to-kernel", R"(
    static float *buffer;
    void setUp(int lanes) { cudaMalloc(&buffer, lanes * sizeof(float)); }
    __global__ void clear(float *values) { values[threadIdx.x] = 0; }
    int main() { setUp(LANES); clear<<<1, 32>>>(buffer); })"),
              IsEmpty());
}

TEST(LostCode, MayHaveChangedAVariableThatIsReturned) {
  EXPECT_THAT(reportedDespiteErrors("unbounded-index", R"(
    namespace library {}
    struct Cells { float *values; ~Cells(); };
    __global__ void clear(float *values) { values[threadIdx.x] = 0; }
    Cells make() {
      Cells cells;
      cudaMalloc(&cells.values, 4);
      library::grow(cells, {32});
      clear<<<1, 32>>>(cells.values);
      return cells;
    })"),
              IsEmpty());
}

TEST(LostCode, LeavesTheOtherArgumentsOfACopyAsTheyAre) {
  EXPECT_THAT(reportedDespiteErrors("copy-direction", R"(struct Job;
    void upload(Job *job) {
      char *bytes;
      cudaMalloc(&bytes, 64);
      cudaMemcpyAsync(bytes, job->bytes, 64, cudaMemcpyHostToDevice, 0);
      cudaMemcpyAsync(bytes, job->bytes, 64, cudaMemcpyDeviceToHost, 0);
    })"),
              ElementsAre("a.cu:6"));
}

TEST(LostCode, IsNotSeenInTheNewOfAnInstantiation) {
  EXPECT_THAT(reportedDespiteErrors("copy-size", R"(int broken() { return "text" * 2; }
    template <class T> struct Layer {
      T **rows;
      int count = 32;
      Layer(T *host) {
        rows = new T *[4];
        T *values;
        cudaMalloc(&values, count);
        cudaMemcpy(values, host, 64, cudaMemcpyHostToDevice);
      }
    };
    void run(char *host) { Layer<char> layer(host); })"),
              ElementsAre("a.cu:9"));
}

TEST(LostCode, MayNameMemoryOfAnyKindAndSize) {
  const Sandbox sandbox;
  sandbox.write("a.cu", R"(#include <absent/library.h>
    void put(lib::Vector &to, double value) {
      cudaMemcpy(&to.raw()[3], &value, sizeof(double), cudaMemcpyHostToDevice);
      cudaMemcpy(&to.raw()[3], &value, 2 * sizeof(double), cudaMemcpyHostToDevice);
    })");
  EXPECT_THAT(sandbox.lint("--select copy-size,copy-direction").places(), ElementsAre("a.cu:4"));
}

TEST(LostCode, MaySelectTheInstanceThatOptedIn) {
  const Sandbox sandbox;
  sandbox.write("a.cu", R"(#include <absent/library.h>
    template <class T> __global__ void stage(const T *) {}
    void fromMatrix(const lib::Matrix &matrix) {
      cudaFuncSetAttribute(stage<float>, cudaFuncAttributeMaxDynamicSharedMemorySize, 50000);
      stage<<<1, 32, 50000>>>(matrix.values());
    })");
  sandbox.write("b.cu", R"(
    template <class T> __global__ void stage(const T *) {}
    void fromDoubles(const double *values) {
      cudaFuncSetAttribute(stage<float>, cudaFuncAttributeMaxDynamicSharedMemorySize, 50000);
      stage<<<1, 32, 50000>>>(values);
    })");
  EXPECT_THAT(sandbox.lint().places("invalid-launch-config"), ElementsAre("b.cu:5"));
}

TEST(LostCode, IsNotRepairedByGuessingOneOfTwoVariants) {
  const Sandbox sandbox;
  sandbox.write("axes.h", "#ifdef FLAT\n#define AXES 2\n#endif\n"
                          "#ifdef SOLID\n#define AXES 3\n#endif\n");
  sandbox.write("a.cu",
                "#include \"axes.h\"\n"
                "__global__ void height() { __shared__ float point[AXES]; point[2] = 1; }\n");
  EXPECT_THAT(sandbox.lint().places("out-of-bounds"), IsEmpty());
  EXPECT_THAT(sandbox.lint("-- -DFLAT").places("out-of-bounds"), ElementsAre("a.cu:2"));
}

} // namespace
} // namespace cudalint
