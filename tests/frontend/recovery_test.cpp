#include "frontend/parsing.h"

namespace cudalint {
namespace {

Strings redeclarationsIn(const ParseResult &result) {
  Strings found;
  for (const Redeclaration &again : result.module.redeclarations)
    found.push_back(again.name + ": " + again.previousSpaces + " on " +
                    std::to_string(again.previous.locate().line) + ", " + again.spaces + " on " +
                    std::to_string(again.place.locate().line));
  return found;
}

TEST_F(Parsing, LowersAConstructorWhoseBaseGetsAnUnknownArgument) {
  const ParseResult result = parse(R"(
    struct Base { Base(int width, int height); };
    struct Window : Base { Window() : Base(absent(), 1) { cudaDeviceSynchronize(); } };)");
  EXPECT_TRUE(functionNamed(result, "Window::Window").hasErrors);
  EXPECT_THAT(calledFunctions(result), ElementsAre("absent", "cudaDeviceSynchronize"));
}

TEST_P(ParsingEitherWay, MergesRedeclarationsAsNvccDoes) {
  const ParseResult result = parse(R"(int widened();
    __host__ __device__ int widened() { return 1; }
    __device__ int bare();
    int bare() { return threadIdx.x; }
    struct Grid { __device__ int cell(); __host__ __device__ int both(); };
    int Grid::cell() { return 2; }
    int Grid::both() { return 3; }
    __global__ void use(int *out, Grid grid) { *out = widened() + bare() + grid.cell() + grid.both(); }
    void host() {})");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(redeclarationsIn(result),
              ElementsAre("widened: __host__ on 1, __host__ __device__ on 2",
                          "bare: __device__ on 3, __host__ on 4",
                          "Grid::cell: __device__ on 5, __host__ on 6"));
  for (const char *name : {"widened", "bare", "Grid::cell", "Grid::both"})
    EXPECT_TRUE(functionNamed(result, name).hasBody) << name;
  EXPECT_FALSE(functionNamed(result, "host").runsOnDevice);
}

TEST_F(Parsing, LeavesOverloadsAlone) {
  const ParseResult result = parse(R"(
    __host__ int twoBodies() { return 1; }
    __device__ int twoBodies() { return 2; }
    int twoTypes(int);
    __device__ int twoTypes(float);)");
  EXPECT_THAT(result.errors, IsEmpty());
  EXPECT_THAT(redeclarationsIn(result), IsEmpty());
}

TEST_P(ParsingEitherWay, FindsTheAttributeThatHidesARedeclaration) {
  const ParseResult result = parse(R"(
    #define QUIET __attribute__((cudart_builtin))
    int level(), cudart_builtin;
    __host__ __device__ QUIET int level();
    __cudart_builtin__ int other();)");
  EXPECT_THAT(redeclarationsIn(result), IsEmpty());
  ASSERT_EQ(result.module.builtinAttributes.size(), 2U);
  EXPECT_EQ(result.module.builtinAttributes[1].locate().line, 5U);
}

TEST_P(ParsingEitherWay, KeepsALaunchWithUnknownParts) {
  for (const char *launch :
       {"plain<<<1, 1>>>(out, absent)", "plain<<<ABSENT, lib::threads(), 0, none>>>(out, 1)",
        "plain<<<1, 1>>>((Absent *)out, lib::count<int, 2>(1, 2))",
        "generic<<<1, ABSENT>>>(out, 1)", "generic<<<1, 1>>>(absent, 1)"}) {
    const ParseResult result = parse(std::string(R"(
      __global__ void plain(int *out, int n) {}
      template <class T> __global__ void generic(T *out, int n) {}
      void run(int *out) { )") + launch +
                                     "; }");
    const auto launches = nodesOf(result, Op::Launch);
    ASSERT_EQ(launches.size(), 1U) << launch;
    EXPECT_EQ(launches[0]->operands.size(), 7U) << launch;
    EXPECT_EQ(result.lostLaunches, 0U) << launch;
    EXPECT_TRUE(functionNamed(result, "run").hasErrors) << launch;
    EXPECT_THAT(result.errors, testing::Each(Not(HasSubstr("cudalint_")))) << launch;
  }
}

TEST_F(Parsing, CountsALaunchThatIsBeyondRepair) {
  const ParseResult result =
      parse("__global__ void fill() {}\nvoid run() { fill<<<1, 1>>>(); fill<<<1, 1; }");
  EXPECT_EQ(result.module.launchesSighted.size(), 2U);
  EXPECT_EQ(result.lostLaunches, 1U);
}

TEST_F(Parsing, SeesKernelsBehindUnknownMacros) {
  const ParseResult result = parse(R"(
    EXPORT __global__ void first() {}
    BOUNDS(256) static __global__ void second() {}
    __global__ void LIMITS(128, 2) third() {}
    API void run() { first<<<1, 1>>>(); second<<<1, 1>>>(); third<<<1, 1>>>(); })");
  EXPECT_THAT(result.errors, testing::Each(HasSubstr("is not declared")));
  EXPECT_THAT(launchedKernels(result), ElementsAre("first", "second", "third"));
}

TEST_F(Parsing, DoesNotDefineAwayAnUnknownTypeOrCheck) {
  const ParseResult result = parse("REAL __device__ scale();\nvoid run() { CHECK(1) int n; }");
  EXPECT_THAT(result.errors, testing::Contains(HasSubstr("'REAL' is not declared")));
  EXPECT_THAT(calledFunctions(result), ElementsAre("CHECK"));
}

TEST_F(Parsing, SurvivesAClosureThatCapturesAVariableOfAMissingType) {
  const ParseResult result = parse(R"(
    #include <missing/lib.h>
    template <class F> __global__ void each(F f) { f(threadIdx.x); }
    template <class T> void run(T *out) {
      auto view = lib::make<T>(out);
      constexpr auto width = lib::traits<T>::width;
      each<<<1, 32>>>([=] __device__(int i) { out[i] = view(i) + width; });
    }
    template void run<float>(float *);)");
  EXPECT_THAT(result.errors, testing::Contains(HasSubstr("lib")));
}

TEST_F(Parsing, NamesTheMacrosThatHideCuda) {
  write("config.h", "#ifdef GPU\n#define BLOCK 32\n#endif\n#ifdef VERBOSE\nvoid log();\n#endif\n");
  const ParseResult result = parse(R"(
    #include "config.h"
    int block = BLOCK;
    #if defined(USE_CUDA) && !defined(CPU_ONLY)
    __global__ void fill() {}
    void run() { fill<<<1, 1>>>(); }
    #endif)");
  EXPECT_THAT(result.hidingMacros, ElementsAre("USE_CUDA", "GPU"));
}

} // namespace
} // namespace cudalint
