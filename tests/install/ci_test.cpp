#include "cli/kernels.h"
#include "install/installation.h"

#include <llvm/ADT/StringRef.h>
#include <yaml-cpp/yaml.h>

namespace cudalint {
namespace {

/// The first YAML example under a heading of the manual.
std::string exampleUnder(const std::string &heading) {
  const std::string manual = contentsOf(repositoryPath("docs/ci.md"));
  const llvm::StringRef section = llvm::StringRef(manual).split("## " + heading).second;
  return section.split("```yaml\n").second.split("```").first.str();
}

class GitHubAction : public testing::Test, protected Sandbox {
protected:
  /// Runs a step as the runner does, and fills in the inputs that its environment names.
  Outcome runStep(const std::string &name, const std::map<std::string, std::string> &inputs) {
    std::string script = "export GITHUB_ACTION_PATH=$REPOSITORY GITHUB_OUTPUT=/dev/stdout "
                         "RUNNER_TEMP=$PWD/../temp\n";
    for (const YAML::Node &step : action["runs"]["steps"]) {
      if (step["name"].as<std::string>("") != name)
        continue;
      write("../step", step["run"].as<std::string>());
      for (const auto &variable : step["env"]) {
        const std::string input =
            llvm::StringRef(variable.second.Scalar()).split('.').second.rtrim(" }").str();
        const std::string value =
            inputs.contains(input) ? inputs.at(input) : action["inputs"][input]["default"].Scalar();
        script += "export " + variable.first.Scalar() + "='" + value + "'\n";
      }
    }
    return shell(script + "bash --noprofile --norc -eo pipefail ../step");
  }

  const YAML::Node action = YAML::LoadFile(repositoryPath("action.yml"));
};

TEST_F(GitHubAction, ItsStepsAndTheManualsWorkflowPassActionlint) {
  if (shell("command -v actionlint").status != 0)
    GTEST_SKIP() << "actionlint is not on the PATH";
  // actionlint reads steps only in a workflow, and an action's inputs only if it is a local one.
  YAML::Node steps = YAML::Load("{on: {workflow_call: {}}, jobs: {all: {runs-on: ubuntu-latest}}}");
  for (const auto &input : action["inputs"])
    steps["on"]["workflow_call"]["inputs"][input.first.Scalar()]["type"] = "string";
  steps["jobs"]["all"]["steps"] = action["runs"]["steps"];
  write(".github/workflows/steps.yml", YAML::Dump(steps));
  write(".github/workflows/manual.yml", exampleUnder("GitHub Actions"));
  const Outcome outcome = shell(withPlainGit + R"sh(git init -q; cp "$REPOSITORY/action.yml" .
    sed -i 's|OWNER/cudalint@.*|./|' .github/workflows/manual.yml; actionlint)sh");
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(shell("sed -i s/sarif-file/typo/ .github/workflows/manual.yml; actionlint").out,
              HasSubstr("input \"typo\" is not defined"));
}

TEST_F(GitHubAction, AnnotatesWritesSarifAndKeepsTheExitStatus) {
  write("src/a.cu", faultyKernel);
  write("other.cu", faultyKernel);
  const Outcome found = runStep(
      "Run cudalint", {{"program", "cudalint"}, {"arguments", "src"}, {"sarif-file", "a b.sarif"}});
  EXPECT_EQ(found.status, 1);
  EXPECT_THAT(found.out, HasSubstr("::warning file=src/a.cu,line=2,"));
  EXPECT_THAT(found.out, Not(HasSubstr("other.cu")));
  EXPECT_THAT(contentsOf(path("a b.sarif")), HasSubstr("\"src/a.cu\""));

  shell("mkdir -p ../temp/cudalint/bin; ln -s \"$(command -v cudalint)\" ../temp/cudalint/bin");
  EXPECT_EQ(runStep("Run cudalint", {{"arguments", "--fail-on\nerror"}}).status, 0);
  EXPECT_EQ(runStep("Run cudalint", {{"sarif-file", "src"}}).status, 2);
  EXPECT_EQ(runStep("Run cudalint", {{"arguments", "$(touch${IFS}ran)"}}).status, 2);
  EXPECT_NE(shell("test -e ran").status, 0);
}

TEST_F(GitHubAction, CanFailOnUncheckedKernels) {
  write("a.cu", uncheckedProgram);
  const auto statusWith = [&](const std::string &value) {
    return runStep("Run cudalint", {{"program", "cudalint"}, {"fail-on-unchecked", value}}).status;
  };
  EXPECT_EQ(statusWith("false"), 0);
  EXPECT_EQ(statusWith("true"), 1);
  EXPECT_EQ(statusWith("ture"), 2);
}

TEST_F(GitHubAction, NamesItsBuildAfterTheSources) {
  EXPECT_THAT(runStep("Name this build", {}).out,
              testing::MatchesRegex("key=cudalint-.+-[0-9a-f]{32}\n"));
}

TEST(GitLab, TheManualsJobWritesTheReportThatItDeclares) {
  const Sandbox sandbox;
  const YAML::Node job = YAML::Load(exampleUnder("GitLab CI"))["cudalint"];
  std::string script = withInstalledProgram + R"sh(set -e; tar -czf ../cudalint.tar.gz -C .. prefix
    HOME=$PWD/../home CUDALINT_URL=file://$(realpath ../cudalint.tar.gz))sh";
  for (const YAML::Node &line : job["script"])
    script += "\n" + line.Scalar();
  sandbox.write("a.cu", faultyKernel);
  const Outcome outcome = sandbox.shell(script);
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_THAT(outcome.places(), ElementsAre("a.cu:2"));
  const YAML::Node report =
      YAML::LoadFile(sandbox.path(job["artifacts"]["reports"]["codequality"].Scalar()));
  EXPECT_EQ(report[0]["check_name"].Scalar(), "device-assert");
}

} // namespace
} // namespace cudalint
