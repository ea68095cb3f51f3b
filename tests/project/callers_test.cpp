// What a caller in another file says against a launcher's finding.
#include "support/sandbox.h"

namespace cudalint {
namespace {

constexpr const char *launcher = R"(
template <int Width> __global__ void clear(float *out) { out[blockIdx.y * Width] = 0; }
int launch(float *out, int rows, int width) {
  if (width == 16)
    clear<16><<<dim3(1, rows), 1>>>(out);
  else
    clear<32><<<dim3(1, rows), 1>>>(out);
  return cudaGetLastError();
}
)";

class Callers : public testing::Test, protected Sandbox {
protected:
  Strings refusedWith(const std::string &body) {
    write("kernels.cu", launcher);
    write("binding.cpp",
          "int launch(float *, int, int);\nint run(float *out, int rows) {\n" + body + "\n}\n");
    return lint("kernels.cu").places("invalid-launch-config");
  }
};

TEST_F(Callers, ALambdaHasWhatTheFunctionAroundItChecked) {
  const std::string call =
      "return [&] { return [&] { return launch(out, rows, rows % 64); }(); }();";
  EXPECT_THAT(refusedWith(call), ElementsAre("kernels.cu:5"));
  EXPECT_THAT(refusedWith("if (rows > 4096) return 1;\n" + call), IsEmpty());
}

TEST_F(Callers, AnInstantiationThatNoneReachesIsNotBlamed) {
  EXPECT_THAT(refusedWith("return launch(out, rows, 16);"), ElementsAre("kernels.cu:5"));
  EXPECT_THAT(refusedWith("return rows > 4096 ? 1 : launch(out, rows, 16);"), IsEmpty());
}

TEST_F(Callers, GiveTheWitnessValuesThatTheyCanPass) {
  ASSERT_THAT(refusedWith("return launch(out, rows * 1000, 16);"), ElementsAre("kernels.cu:5"));
  EXPECT_THAT(lint("kernels.cu").out, testing::ContainsRegex("rows = [6-8][0-9]000 "));
}

TEST_F(Callers, MayLeaveTheCheckOfALaunchToTheNextCall) {
  write("kernels.cu", R"(__global__ void idle() {}
void first() { idle<<<1, 1>>>(); }
int second() { idle<<<1, 1>>>(); return cudaGetLastError(); }
)");
  write("binding.cpp", "void first();\nvoid run() { first(); }\n");
  EXPECT_THAT(lint("kernels.cu").places("unchecked-launch"), ElementsAre("kernels.cu:2"));
  write("binding.cpp", "void first();\nint second();\nint run() { first(); return second(); }\n");
  EXPECT_THAT(lint("kernels.cu").places("unchecked-launch"), IsEmpty());
}

TEST_F(Callers, ChooseTheSizesOfATestsHelper) {
  write("rows_test.cu", launcher);
  EXPECT_THAT(lint("rows_test.cu").places("invalid-launch-config"), Not(IsEmpty()));
  write("rows_test.cpp",
        "int launch(float *, int, int);\nvoid body() { launch(nullptr, rows(), 16); }\n");
  EXPECT_THAT(lint("rows_test.cu").places("invalid-launch-config"), IsEmpty());
}

TEST_F(Callers, AProgramChoosesTheSizesUnlessItIsATest) {
  write("rows.cu", launcher);
  const std::string program =
      "int launch(float *, int, int);\nint main() { return launch(nullptr, 8, 16); }\n";
  write("rows_test.cpp", program);
  EXPECT_THAT(lint("rows.cu").places("invalid-launch-config"), Not(IsEmpty()));
  write("tool.cpp", program);
  EXPECT_THAT(lint("rows.cu").places("invalid-launch-config"), IsEmpty());
}

TEST_F(Callers, FollowAnAllocatorThatReturnsItsBuffer) {
  write("buffers.cu", "float *allocateFloats(int n) {\n"
                      "  float *p;\n  cudaMalloc(&p, n * sizeof(float));\n  return p;\n}\n");
  write("use.cu", "float *allocateFloats(int);\n"
                  "void clear() {\n  cudaMemset(allocateFloats(4), 0, 32);\n}\n");
  EXPECT_THAT(lint("use.cu").places("copy-size"), ElementsAre("use.cu:3"));
}

TEST_F(Callers, LeaveTheSizesOfALibraryFileFreeWhateverItSamples) {
  write("grid_sample.cu", launcher);
  write("binding.cpp",
        "int launch(float *, int, int);\nint run(float *p, int n) { return launch(p, n, 16); }\n");
  EXPECT_THAT(lint("grid_sample.cu").places("invalid-launch-config"), Not(IsEmpty()));
}

TEST_F(Callers, TheThreadsDefaultStreamNeedNotBePassedOn) {
  write("kernels.cu",
        "__global__ void idle() {}\nvoid launch(cudaStream_t stream) { idle<<<1, 1>>>(); }\n");
  const std::string top = "#include <cuda_runtime.h>\nvoid launch(cudaStream_t);\n";
  write("binding.cpp", top + "void run(cudaStream_t own) { launch(own); }\n");
  EXPECT_THAT(lint("kernels.cu").places("wrong-stream"), ElementsAre("kernels.cu:2"));
  write("binding.cpp", top + "void run() { launch(cudaStreamPerThread); }\n");
  EXPECT_THAT(lint("kernels.cu").places("wrong-stream"), IsEmpty());
}

TEST_F(Callers, AreFoundBehindAWrapperInAHeaderThatOnlyTheyInclude) {
  write("api.h", "int launch(float *, int, int);\n");
  write("kernels.cu", std::string("#include \"api.h\"") + launcher);
  write("overloads.h",
        "#include \"api.h\"\n"
        "inline int clearRows(float *out, int rows) { return launch(out, rows, 16); }\n");
  write("a.cpp", "#include \"overloads.h\"\nint few(float *out) { return clearRows(out, 8); }\n");
  EXPECT_THAT(lint("kernels.cu").places("invalid-launch-config"), IsEmpty());
  write("b.cpp",
        "#include \"overloads.h\"\nint any(float *out, int n) { return clearRows(out, n); }\n");
  EXPECT_THAT(lint("kernels.cu").places("invalid-launch-config"), ElementsAre("kernels.cu:5"));
}

TEST_F(Callers, OfACommonNameAreFoundByItsScope) {
  write("api.h",
        "namespace rows { int launch(float *, int, int); }\nstruct Job { void launch(); };\n");
  write("kernels.cu", std::string("#include \"api.h\"\nnamespace rows {") + launcher + "}\n");
  for (const char letter : std::string("abcdefghi"))
    write(std::string(1, letter) + ".cpp",
          "#include \"api.h\"\nstatic void go(Job &job) { job.launch(); }\n");
  EXPECT_THAT(lint("kernels.cu").places("invalid-launch-config"), Not(IsEmpty()));
  write("z.cpp", "#include \"api.h\"\nint few(float *out) { return rows::launch(out, 8, 16); }\n");
  EXPECT_THAT(lint("kernels.cu").places("invalid-launch-config"), IsEmpty());
}

TEST_F(Callers, GiveTheBlockThatAWrapperOnlyPassesOn) {
  write("kernels.cu",
        R"(__global__ void count(int *counts, const int *lanes) { counts[lanes[blockIdx.y]] += 1; }
void launch(dim3 grid, dim3 block, int *counts, const int *lanes) { count<<<grid, block>>>(counts, lanes); }
)");
  const std::string top =
      "#include <cuda_runtime.h>\nvoid launch(dim3, dim3, int *, const int *);\n"
      "void run(int *counts, const int *lanes) { launch(dim3(1), ";
  write("binding.cpp", top + "dim3(64), counts, lanes); }\n");
  EXPECT_THAT(lint("kernels.cu").places("global-race"), ElementsAre("kernels.cu:1"));
  write("binding.cpp", top + "dim3(1), counts, lanes); }\n");
  EXPECT_THAT(lint("kernels.cu").places("global-race"), IsEmpty());
}

TEST_F(Callers, AGetterOfAConstantBoundsAnArgument) {
  write("planes.cu", R"(int allocate(void **out, int width, int height, int bytes) {
  return cudaMalloc(out, width * height * bytes);
}
)");
  const std::string plane = R"(int allocate(void **, int, int, int);
struct Plane {
  void *data;
  int bytes;
  int element() const { return ELEMENT; }
  int make(int width, int height) { return allocate(&data, width, height, element()); }
};
int make(Plane &plane, int width, int height) { return plane.make(width, height); }
)";
  write("plane.cpp", "#define ELEMENT bytes\n" + plane);
  EXPECT_THAT(lint("planes.cu").places("index-overflow"), ElementsAre("planes.cu:2"));
  write("plane.cpp", "#define ELEMENT sizeof(float)\n" + plane);
  EXPECT_THAT(lint("planes.cu").places("index-overflow"), IsEmpty());
}

} // namespace
} // namespace cudalint
