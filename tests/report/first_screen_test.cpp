#include "cli/kernels.h"
#include "report/first_screen.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

using testing::EndsWith;
using testing::StartsWith;

class FirstScreen : public testing::Test, protected Sandbox {
protected:
  void add(unsigned count, const char *rule, Severity severity, const std::string &file = "a.cu") {
    for (unsigned line = 1; line <= count; ++line)
      findings.push_back({rule, severity, {"/tests/p/" + file, line}});
  }

  /// Each as its rule, with the counts of its shown and its folded findings.
  Strings topics() const {
    Strings lines;
    for (const auto &[shown, folded] : firstScreen(findings, "/tests/p"))
      lines.push_back((shown.empty() ? folded : shown)[0]->rule + " " +
                      std::to_string(shown.size()) + "+" + std::to_string(folded.size()));
    return lines;
  }

  Outcome onTerminal(const std::string &arguments = "") const {
    return shell("set -o pipefail; TERM=dumb script -qec 'cudalint " + arguments +
                 R"(' /dev/null | tr -d '\r')");
  }

  std::vector<Finding> findings;
};

TEST_F(FirstScreen, RanksByCostAndCertaintyAndShowsAHabitOnce) {
  add(400, "unchecked-call", Severity::Error);
  add(1, "global-race", Severity::Warning, "examples/a.cu");
  add(2, "index-overflow", Severity::Warning);
  add(1, "shared-race", Severity::Warning);
  add(1, "double-free", Severity::Error);
  EXPECT_THAT(topics(), ElementsAre("double-free 1+0", "shared-race 1+0", "index-overflow 0+2",
                                    "global-race 0+1", "unchecked-call 0+400"));
  findings.erase(findings.begin() + 2, findings.begin() + 400);
  EXPECT_THAT(topics(), ElementsAre("double-free 1+0", "shared-race 1+0", "index-overflow 2+0",
                                    "global-race 1+0", "unchecked-call 1+1"));
}

TEST_F(FirstScreen, ADroppedStatusIsShownWhereItCostsMost) {
  add(2, "unchecked-call", Severity::Warning);
  findings[0].message = "the status of 'cudaEventElapsedTime' is dropped";
  findings[1].message = "the status of 'cudaMalloc' is dropped";
  EXPECT_THAT(firstScreen(findings, "/tests/p")[0].shown, ElementsAre(&findings[1]));
}

TEST_F(FirstScreen, CodeThatNothingCallsAndATestsLeaksGiveWay) {
  add(10, "double-free", Severity::Error);
  for (Finding &finding : findings)
    finding.unusedEntry = "forgotten";
  add(1, "device-memory-leak", Severity::Error, "tests/a.cu");
  EXPECT_THAT(topics(), ElementsAre("double-free 10+0", "device-memory-leak 0+1"));
  add(1, "shared-race", Severity::Warning);
  EXPECT_THAT(topics(),
              ElementsAre("shared-race 1+0", "device-memory-leak 0+1", "double-free 0+10"));
}

TEST_F(FirstScreen, AFunctionThatAnotherFileNamesIsInUse) {
  write("a.cu", "void forgotten(int *p) { cudaMalloc(&p, 4); cudaFree(p); cudaFree(p); }\n"
                "void needed(int *p) { cudaMalloc(&p, 4); cudaFree(p); cudaFree(p); }\n");
  write("b.cpp", "void needed(int *);\nvoid (*table[])(int *) = {needed};\n");
  EXPECT_THAT(onTerminal("a.cu --select double-free").places(), ElementsAre("a.cu:2", "a.cu:1"));
}

TEST_F(FirstScreen, AnErrorInAnInstantiationThatNothingCallsGivesWay) {
  write("run.h", "template <int Threads> void run(int *p);\n");
  write("a.cu", R"(#include "run.h"
__global__ void fill(int *p) { p[threadIdx.x] = 0; }
template <int Threads> void run(int *p) { fill<<<1, Threads>>>(p); }
template void run<64>(int *);
template void run<2048>(int *);
void other(int *p) { fill<<<1, 4096>>>(p); }
)");
  const std::string select = "a.cu --select invalid-launch-config";
  write("b.cpp",
        "#include \"run.h\"\nvoid other(int *);\nvoid f(int *p) { run<64>(p); other(p); }\n");
  EXPECT_THAT(onTerminal(select).places(), ElementsAre("a.cu:6", "a.cu:3"));
  write("b.cpp",
        "#include \"run.h\"\nvoid other(int *);\nvoid f(int *p) { run<2048>(p); other(p); }\n");
  EXPECT_THAT(onTerminal(select).places(), ElementsAre("a.cu:3", "a.cu:6"));
}

TEST_F(FirstScreen, AFullBlockComesBeforeAFullGrid) {
  write("a.cu", R"(__global__ void fill(int *p, int n) { p[blockIdx.y + threadIdx.x] = n; }
void byRows(int *p, int rows) { fill<<<dim3(1, rows), 32>>>(p, rows); }
void byColumns(int *p, int columns) { fill<<<1, columns>>>(p, columns); }
)");
  EXPECT_THAT(onTerminal("--select invalid-launch-config").places(),
              ElementsAre("a.cu:3", "a.cu:2"));
}

TEST_F(FirstScreen, AFaultAtAnOddWidthOfAModelGivesWay) {
  write("a.cu", R"(#include <algorithm>
__global__ void sum(float *p, int n) {
  float own = threadIdx.x < n ? p[threadIdx.x] : 0;
  p[threadIdx.x] = __shfl_xor_sync(~0U, own, 16);
}
__global__ void most(float *p, int n) {
  float own = threadIdx.x < n ? p[threadIdx.x] : 0;
  p[threadIdx.x] = __shfl_xor_sync(~0U, own, 16);
}
void ofHeads(float *p, int head_dim) { sum<<<1, std::min(head_dim, 1024)>>>(p, head_dim); }
void ofTokens(float *p, int tokens) { most<<<1, std::min(tokens, 1024)>>>(p, tokens); }
)");
  EXPECT_THAT(onTerminal("a.cu --select warp-mask").places(), ElementsAre("a.cu:8", "a.cu:4"));
}

TEST_F(FirstScreen, AHazardThatRepeatsIsShownOnce) {
  add(3, "index-overflow", Severity::Warning);
  add(3, "narrow-type", Severity::Warning);
  add(3, "shared-race", Severity::Warning);
  EXPECT_THAT(topics(), ElementsAre("shared-race 3+0", "narrow-type 1+2", "index-overflow 1+2"));
}

TEST_F(FirstScreen, AHazardThatTakesAHugeInputGivesWay) {
  add(10, "index-overflow", Severity::Warning);
  add(1, "missing-device-guard", Severity::Warning);
  EXPECT_THAT(topics(), ElementsAre("missing-device-guard 0+1", "index-overflow 0+10"));
}

TEST_F(FirstScreen, OneRulesWarningsDoNotCrowdOutAnothers) {
  add(5, "device-assert", Severity::Warning);
  add(50, "out-of-bounds", Severity::Warning);
  add(50, "index-overflow", Severity::Warning);
  add(50, "shared-race", Severity::Warning);
  EXPECT_THAT(topics(), ElementsAre("out-of-bounds 7+43", "shared-race 3+47", "index-overflow 0+50",
                                    "device-assert 0+5"));
}

TEST_F(FirstScreen, IsOnlyForATerminal) {
  for (const std::string name : {"a", "b", "c"})
    write(name + ".cu", "void " + name + "() {\n" +
                            "cudaSetDevice(0);\ncudaSetDevice(1);\ncudaSetDevice(2);\n"
                            "cudaSetDevice(3);\n}\n");
  write("z.cu", programWith("__global__ void work(int *a) { a[threadIdx.x + 1] = 1; }"));
  const Outcome shown = onTerminal();
  EXPECT_EQ(shown.status, 1);
  EXPECT_THAT(shown.places(), ElementsAre("z.cu:1"));
  EXPECT_THAT(
      shown.out,
      HasSubstr(
          "\nnote: 12 unchecked-call warnings in 3 files, such as a.cu:2 (--all lists them)\n"));
  EXPECT_THAT(linesOf(shown.out).back(), HasSubstr("--write-baseline"));
  EXPECT_EQ(onTerminal("--all").places(), lint("--all").places());
  EXPECT_THAT(onTerminal("--format json").out, Not(HasSubstr("Next:")));
  const Outcome piped = lint();
  EXPECT_EQ(piped.places().size(), 10U);
  EXPECT_EQ(piped.places().back(), "z.cu:1");
  EXPECT_THAT(linesOf(piped.err).back(), StartsWith("Kernels: "));
}

TEST_F(FirstScreen, SaysWhenNothingIsPressing) {
  for (const std::string name : {"a", "b", "c"})
    write(name + ".cu", "void " + name + "() {\n" +
                            "cudaSetDevice(0);\ncudaSetDevice(1);\ncudaSetDevice(2);\n"
                            "cudaSetDevice(3);\n}\n");
  const Outcome shown = onTerminal();
  EXPECT_EQ(shown.status, 1);
  EXPECT_THAT(shown.places(), IsEmpty());
  EXPECT_THAT(linesOf(shown.out).back(),
              StartsWith("Next: none of these is pressing; read them with '--all --select "
                         "unchecked-call'"));
}

TEST_F(FirstScreen, EndsWithTheNextStep) {
  write("a.cu", faultyKernel);
  EXPECT_THAT(onTerminal().out,
              EndsWith("\nNext: fix it; 'cudalint explain device-assert' says how.\n"));
  write("a.cu", uncheckedProgram);
  EXPECT_THAT(linesOf(onTerminal().out).back(), StartsWith("Next: run with --coverage"));
  write("a.cu", checkedProgram);
  EXPECT_THAT(onTerminal().out, Not(HasSubstr("Next:")));
}

} // namespace
} // namespace cudalint
