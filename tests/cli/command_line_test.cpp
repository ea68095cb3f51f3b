#include "rules/rule.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

class CommandLine : public testing::Test, protected Sandbox {
protected:
  void SetUp() override {
    write("clean.cu", cleanKernel);
    write("faulty.cu", faultyKernel);
  }
};

TEST_F(CommandLine, TheExitStatusTellsCleanFromFindings) {
  const Outcome clean = lint("clean.cu");
  EXPECT_EQ(clean.status, 0);
  EXPECT_EQ(clean.out, "");
  EXPECT_THAT(clean.err, testing::StartsWith(
                             "Checked 1 file: 1 kernel, 0 launches.\nNo findings.\nKernels: "));
  const Outcome faulty = lint();
  EXPECT_EQ(faulty.status, 1);
  EXPECT_THAT(faulty.places("device-assert"), ElementsAre("faulty.cu:2"));
  EXPECT_THAT(faulty.err, HasSubstr("Found 0 errors and 1 warning."));
}

TEST_F(CommandLine, FailOnErrorLetsOnlyWarningsPass) {
  EXPECT_EQ(lint("--fail-on error").status, 0);
  write(".cudalint.yaml", "rules: {device-assert: error}");
  EXPECT_EQ(lint("--fail-on error").status, 1);
}

TEST_F(CommandLine, BadUsageNamesItsCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--frobnicate", "--frobnicate"},
      {"-j 0", "--jobs"},
      {"--fail-on note", "--fail-on"},
      {"--select device-asert", "did you mean 'device-assert'?"},
      {"--select race-condition", "-race'?"},
      {"--select everything", "unknown rule 'everything'\n"},
      {"explain device-asert", "did you mean 'device-assert'?"},
      {"explain", "give a rule"},
      {"--format xml", "--format"},
      {"--baseline ''", "empty"},
      {"--output clean.cu faulty.cu", "source file"},
      {"--write-baseline clean.cu", "source file"},
      {"--write-baseline known --diff HEAD", "excludes"},
      {"--dump model --fail-on-unchecked", "excludes"},
      {"--unsafe-fixes", "needs --fix"},
      {"--error 12345", "700"},
      {"--cuda-path .", "no CUDA toolkit"},
      {"-p .", "compile_commands.json"},
      {"-- -I", "'-I' needs a value"},
      {"''", "empty"},
  };
  for (const auto &[arguments, cause] : cases) {
    const Outcome outcome = lint(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

TEST_F(CommandLine, ChoosesRules) {
  write("named.cu", "void f() { float *h_x; if (!cudaMalloc(&h_x, 4)) (void)cudaFree(h_x); }\n");
  EXPECT_THAT(lint().places("pointer-naming"), IsEmpty());
  EXPECT_THAT(lint("--strict").places("pointer-naming"), ElementsAre("named.cu:1"));
  EXPECT_THAT(lint("--select pointer-naming .").places(), ElementsAre("named.cu:1"));
  EXPECT_EQ(lint("--ignore unchecked-call,device-assert faulty.cu").status, 0);
}

TEST_F(CommandLine, ListsAndExplainsTheRules) {
  EXPECT_EQ(linesOf(lint("rules").out).size(), allRules().size());
  const std::string page = lint("explain device-assert").out;
  EXPECT_THAT(page, HasSubstr(findRule("device-assert")->summary.str()));
  EXPECT_THAT(page, HasSubstr("error 710"));
}

TEST_F(CommandLine, OnlyTheFirstArgumentNamesACommand) {
  write("rules/a.cu", faultyKernel);
  EXPECT_THAT(lint("clean.cu rules").places(), ElementsAre("rules/a.cu:2"));
}

TEST_F(CommandLine, TakesWhatCMakeGivesToClangTidy) {
  EXPECT_THAT(lint("--extra-arg-before=--driver-mode=g++ faulty.cu -- nvcc -c faulty.cu").places(),
              ElementsAre("faulty.cu:2"));
}

TEST_F(CommandLine, TheManualNamesEveryOption) {
  const Outcome outcome =
      shell(R"(cudalint --help | grep -oE -- '--[a-z-]+' | while read -r flag; do
    grep -q -e "$flag" "$REPOSITORY/docs/command-line.md" || echo "$flag"; done
    cudalint --version)");
  EXPECT_THAT(linesOf(outcome.out), ElementsAre(testing::StartsWith("cudalint ")));
}

TEST_F(CommandLine, DumpsTheModelAndTheTrace) {
  for (const std::string what : {"model", "trace"}) {
    const Outcome outcome = lint("faulty.cu --dump " + what);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("verify")) << what;
  }
}

TEST_F(CommandLine, ColoursAndShowsProgressOnlyOnATerminal) {
  const Outcome piped = lint();
  EXPECT_THAT(piped.out + piped.err, Not(HasSubstr("\033")));
  const std::string onTerminal = "TERM=xterm script -qec cudalint /dev/null";
  const std::string shown = shell(onTerminal).out;
  EXPECT_THAT(shown, HasSubstr("\033[1;35mwarning"));
  EXPECT_THAT(shown, HasSubstr("[2/2]"));
  EXPECT_THAT(shell("NO_COLOR=1 " + onTerminal).out, HasSubstr(": warning: "));
}

TEST_F(CommandLine, AdmitsWhatItDidNotUnderstand) {
  write("broken.cu", std::string(faultyKernel) + "#include <absent.h>\nint x = undeclared;\n");
  const Outcome outcome = lint("broken.cu");
  EXPECT_THAT(outcome.places(), ElementsAre("broken.cu:2"));
  EXPECT_THAT(outcome.err, HasSubstr("1 missing header: absent.h"));
  EXPECT_THAT(outcome.err, HasSubstr("Partly understood 1 file"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("undeclared")));
  EXPECT_THAT(lint("--verbose broken.cu").err, HasSubstr("undeclared"));
}

TEST_F(CommandLine, CountsASuppressedFinding) {
  write("faulty.cu", std::string("// NOLINTBEGIN\n") + faultyKernel + "// NOLINTEND\n");
  const Outcome outcome = lint();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("1 suppressed"));
}

TEST_F(CommandLine, PrintsTheSameForAnyNumberOfWorkers) {
  write("common.cuh", faultyKernel);
  for (const std::string name : {"a", "b", "c", "d", "e"})
    write(name + ".cu", "#include \"common.cuh\"\nvoid " + name + "() { cudaSetDevice(0); }\n");
  const Outcome one = lint("-j 1 --statistics --no-cache");
  const Outcome many = lint("-j 7 --statistics");
  EXPECT_EQ(one.findings().size(), 7U);
  EXPECT_EQ(one.out + one.err, many.out + many.err);
}

} // namespace
} // namespace cudalint
