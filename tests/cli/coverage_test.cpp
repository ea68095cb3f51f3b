#include "cli/kernels.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

using testing::ContainsRegex;
using testing::EndsWith;
using testing::StartsWith;

class Verdicts : public testing::Test, protected Sandbox {
protected:
  void SetUp() override {
    write("checked/a.cu", checkedProgram);
    write("partly/a.cu", partlyCheckedProgram);
    write("unchecked/a.cu", uncheckedProgram);
    shell("sed -i s/work/elsewhere/ unchecked/a.cu");
  }

  Strings query(const std::string &arguments, const std::string &filter) const {
    return linesOf(lint(arguments + " | jq -rc '" + filter + "'").out);
  }
};

TEST_F(Verdicts, ARunEndsWithTheirCounts) {
  const Outcome outcome = lint();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, EndsWith("\nKernels: 1 checked, 1 partly checked, 1 unchecked "
                                    "(--coverage says why).\n"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("kernel 'work'")));
  EXPECT_EQ(lint("checked").err, "Checked 1 file: 1 kernel, 1 launch.\nNo findings.\n"
                                 "Kernels: 1 checked, 0 partly checked, 0 unchecked.\n");
}

TEST_F(Verdicts, AreListedOnRequestInNoDiagnosticsForm) {
  const Outcome outcome = lint("--coverage");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, StartsWith("partly/a.cu:1: kernel 'work' is partly checked\n"));
  EXPECT_THAT(outcome.err, ContainsRegex("\n  partly/a.cu:2: [a-z-]+: [^\n]+\n    help: "));
  EXPECT_THAT(outcome.err, HasSubstr("\nunchecked/a.cu:1: kernel 'elsewhere' is unchecked\n"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("\nchecked/")));
  EXPECT_THAT(outcome.err, Not(ContainsRegex(":[0-9]+:[0-9]+: ")));
}

TEST_F(Verdicts, AreInTheJson) {
  EXPECT_THAT(query("--format json --coverage",
                    ".version, (.kernels[] | [.name, .path, .line, .verdict, .reasons != []])"),
              ElementsAre("1", R"(["work","checked/a.cu",1,"checked",false])",
                          R"(["work","partly/a.cu",1,"partly",true])",
                          R"(["elsewhere","unchecked/a.cu",1,"unchecked",true])"));
}

TEST_F(Verdicts, AreNotificationsInValidSarif) {
  EXPECT_THAT(query("--format sarif", R"(.runs[0] | .results, (.invocations[0]
    | .executionSuccessful, .properties.kernels, (.toolExecutionNotifications[]
      | select(.descriptor.id == "unchecked-kernel") | [.level, .properties.verdict])))"),
              ElementsAre("[]", "true", R"({"checked":1,"partly":1,"unchecked":1})",
                          R"(["note","partly"])", R"(["note","unchecked"])"));
  const Outcome outcome = shell(R"(cudalint --format sarif --fail-on-unchecked >gated.json
    "$REPOSITORY"/scripts/validate-json sarif gated.json)");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(Verdicts, AreOneNoticeOnGithubAndNothingOnGitlab) {
  EXPECT_THAT(linesOf(lint("--format github").out),
              ElementsAre(StartsWith("::notice title=cudalint coverage::Kernels: 1 checked, 1 "
                                     "partly checked, 1 unchecked.%0Apartly/a.cu:1: kernel")));
  EXPECT_EQ(lint("--format github checked").out, "");
  EXPECT_EQ(lint("--format gitlab").out, "[]\n");
}

TEST_F(Verdicts, AHeadersKernelCountsOnceAndAnExcludedOneNever) {
  write("shared/k.cuh", "static __global__ void work(int *a) { a[threadIdx.x] = 1; }\n");
  for (const std::string name : {"a", "b"})
    write("shared/" + name + ".cu", programWith("#include \"k.cuh\""));
  EXPECT_THAT(query("shared --format json", ".kernels[].path"), ElementsAre("shared/k.cuh"));
  write(".cudalint.yaml", "exclude: k.cuh\n");
  EXPECT_THAT(query("shared --format json", ".kernels"), ElementsAre("[]"));
}

class LostKernels : public testing::Test, protected Sandbox {
protected:
  const std::string lost =
      "int table[] = {1, 2\n__global__ void broken(int *a) { a[threadIdx.x] = 1; }\n";
};

TEST_F(LostKernels, FailTheirFile) {
  write("a.cu", lost);
  write("b.cu", checkedProgram);
  const Outcome outcome = lint();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("a.cu was not checked: all of its kernels were lost"));
  EXPECT_THAT(outcome.err, HasSubstr("Checked 1 file: "));
  EXPECT_THAT(lint("--verbose").err, HasSubstr("expected '}'"));
  write(".cudalint.yaml", "exclude: a.cu\n");
  EXPECT_EQ(lint().status, 0);
}

TEST_F(LostKernels, DoNotWithAMissingHeaderOrASurvivor) {
  for (const std::string &start : {std::string("#include <absent.h>\n"), checkedProgram}) {
    write("a.cu", start + lost);
    EXPECT_EQ(lint().status, 0) << start;
    EXPECT_EQ(lint("--fail-on-unchecked").status, 1) << start;
  }
}

} // namespace
} // namespace cudalint
