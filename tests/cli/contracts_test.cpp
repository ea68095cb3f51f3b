#include "support/sandbox.h"

namespace cudalint {
namespace {

const std::string kernel = "__global__ void fill(float *row, int n) { row[threadIdx.x] = n; }\n";
const std::string launcher = "void run(float *row, int batch, int width) {\n"
                             "  fill<<<dim3(1, batch), 64>>>(row, batch);\n"
                             "  fill<<<1, 64, width * sizeof(float)>>>(row, width);\n"
                             "}\n";

class Contracts : public testing::Test, protected Sandbox {};

TEST_F(Contracts, StandInPlaceOfFindingsAndKeepOnlyTheTightestLimit) {
  write("a.cu", kernel + launcher);
  const Outcome outcome = lint("--contracts a.cu");
  EXPECT_EQ(outcome.out, "a.cu:2: 'run' needs, and does not check:\n"
                         "  a.cu:3: batch <= 65535\n"
                         "  a.cu:4: 4 * width <= 49152\n");
  EXPECT_THAT(outcome.err, HasSubstr("Found 2 unchecked limits in 1 launcher.\nKernels: "));
  EXPECT_THAT(outcome.err, Not(HasSubstr("warning")));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(lint("--contracts a.cu").out, outcome.out) << "from the cache";
}

TEST_F(Contracts, HoldWhatIsTooSeldomMeantForAWarning) {
  write("a.cu", kernel + "void run(float *row, int threads) { fill<<<1, threads>>>(row, 1); }\n");
  EXPECT_THAT(lint().places("invalid-launch-config"), IsEmpty());
  EXPECT_THAT(lint("--contracts").out, HasSubstr("a.cu:2: threads <= 1024\n"));
}

TEST_F(Contracts, LeaveOutWhatIsCheckedOrTakesNoInput) {
  write("a.cu", kernel + "void run(float *row, int n) { if (n <= 1024) fill<<<1, n>>>(row, n); }\n"
                         "void make(char **p) { int n = 1400; cudaMalloc(p, n * n * n); }\n");
  ASSERT_THAT(lint().places("index-overflow"), ElementsAre("a.cu:3"));
  const Outcome outcome = lint("--contracts");
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, HasSubstr("Found no unchecked limits."));
}

TEST_F(Contracts, LeaveOutExcludedLaunchers) {
  write("old/launch.cuh", kernel + launcher);
  write("a.cu", "#include \"old/launch.cuh\"\n");
  ASSERT_THAT(lint("--contracts").out, HasSubstr("old/launch.cuh:2: 'run'"));
  write(".cudalint.yaml", "exclude: [old]\n");
  EXPECT_EQ(lint("--contracts").out, "");
}

TEST_F(Contracts, AreInJsonWithOrWithoutTheOption) {
  write("a.cu", kernel + launcher);
  for (const std::string option : {"", "--contracts"})
    EXPECT_EQ(lint(option + " --format json | jq -c '.contracts[] | [.launcher, .path, .line, "
                            ".column, (.limits[] | .condition, .line)]'")
                  .out,
              R"(["run","a.cu",2,6,"batch <= 65535",3,"4 * width <= 49152",4])"
              "\n");
}

TEST_F(Contracts, GiveNoCleanExitForBadUsageOrAFileThatWasNotChecked) {
  write("a.cu", kernel + launcher);
  for (const auto &[arguments, cause] :
       {std::pair<std::string, std::string>{"--format sarif", "prints text or json"},
        {"--fix", "excludes"},
        {"a.cu absent.cu", "absent.cu"}}) {
    const Outcome outcome = lint("--contracts " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

} // namespace
} // namespace cudalint
