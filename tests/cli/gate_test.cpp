#include "cli/kernels.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

using testing::StartsWith;

class FailOnUnchecked : public testing::Test, protected Sandbox {
protected:
  void SetUp() override {
    write("good/a.cu", checkedProgram);
    write("old/a.cu", partlyCheckedProgram);
  }

  Outcome gate(const std::string &arguments = "") const {
    return lint("--fail-on-unchecked " + arguments);
  }

  /// `filter` must excuse the kernel in old/a.cu as it is now.
  void expectOnlyNewOrWorseKernelsToFail(const std::string &filter) const {
    const Outcome same =
        shell("sed -i '1i // moved' old/a.cu; cudalint --fail-on-unchecked " + filter);
    EXPECT_EQ(same.status, 0) << same.err;
    EXPECT_THAT(same.err, HasSubstr("--fail-on-unchecked passes; 1 "));
    EXPECT_THAT(same.err, HasSubstr("Kernels: 1 checked, 1 partly checked"));

    write("new/a.cu", partlyCheckedProgram);
    const Outcome added = gate(filter);
    EXPECT_EQ(added.status, 1);
    EXPECT_THAT(added.err, StartsWith("new/a.cu:1: kernel 'work'"));
    EXPECT_THAT(added.err, Not(HasSubstr("old/a.cu")));

    shell("rm -r new; sed -i 's/table;/table, *more;/; /= table/a a[threadIdx.x] += *more;' "
          "old/a.cu");
    EXPECT_THAT(gate(filter).err, HasSubstr("--fail-on-unchecked fails on 1 kernel.\n"));
    write("old/a.cu", checkedProgram);
    EXPECT_EQ(gate(filter).status, 0);
    write("good/a.cu", partlyCheckedProgram);
    EXPECT_EQ(gate(filter).status, 1);
  }
};

TEST_F(FailOnUnchecked, PassesOnlyCheckedKernelsAndNamesTheOthers) {
  EXPECT_EQ(gate("good").status, 0);
  const Outcome outcome = gate("--fail-on error");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, StartsWith("old/a.cu:1: kernel 'work' is partly checked\n"));
  EXPECT_THAT(outcome.err, HasSubstr("\n--fail-on-unchecked fails on 1 kernel.\nKernels: "));
  EXPECT_EQ(gate("old absent.cu").status, 2);
}

TEST_F(FailOnUnchecked, FailsWhenNoFileWasChecked) {
  write("plain/a.cpp", "int main() {}\n");
  EXPECT_EQ(lint("plain").status, 0);
  const Outcome outcome = gate("plain --format github");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, StartsWith("::error "));
  EXPECT_THAT(outcome.err, HasSubstr("fails, since no file was checked"));
  EXPECT_EQ(gate("plain --write-baseline known").status, 2);
  EXPECT_NE(shell("test -e known").status, 0);
  write("plain/.cudalint.yaml", "fail-on-unchecked: true\n");
  EXPECT_EQ(lint("plain").status, 1);
  EXPECT_EQ(lint("plain/a.cpp").status, 1);
}

TEST_F(FailOnUnchecked, IsASettingThatAPathCanOverride) {
  write(".cudalint.yaml", "fail-on-unchecked: true\n");
  EXPECT_EQ(lint().status, 1);
  EXPECT_EQ(lint("--dump model").status, 0);
  write(".cudalint.yaml",
        "fail-on-unchecked: true\noverrides: [{paths: old/, fail-on-unchecked: false}]\n");
  EXPECT_EQ(lint().status, 0);
  EXPECT_EQ(gate().status, 1);
  write(".cudalint.yaml", "fail-on-unchecked: maybe\n");
  EXPECT_THAT(lint().err, HasSubstr(".cudalint.yaml:1:20: expected true or false"));
}

TEST_F(FailOnUnchecked, ShowsInEveryFormat) {
  EXPECT_THAT(gate("--format github").out, StartsWith("::error file=old/a.cu,line=1,"));
  EXPECT_EQ(gate("--format gitlab | jq -c 'map([.check_name, .location.path])'").out,
            "[[\"unchecked-kernel\",\"old/a.cu\"]]\n");
  EXPECT_EQ(gate("--format json | jq -c '[.kernels[].failsRun]'").out, "[false,true]\n");
  EXPECT_THAT(gate("--format sarif").out, HasSubstr(R"("level": "warning")"));
}

TEST_F(FailOnUnchecked, ABaselineRecordsKernelsOnlyWithIt) {
  ASSERT_EQ(lint("--write-baseline known").status, 0);
  EXPECT_EQ(contentsOf(path("known")), "cudalint baseline, version 1\n");
  const Outcome outcome = gate("--write-baseline known");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("Wrote 0 findings and 1 kernel to known."));
  EXPECT_THAT(linesOf(contentsOf(path("known"))),
              ElementsAre("cudalint baseline, version 1",
                          StartsWith("old/a.cu\tunchecked-kernel\twork\tpartly ")));
}

TEST_F(FailOnUnchecked, WithABaselineFailsOnlyOnNewOrWorseKernels) {
  ASSERT_EQ(gate("--write-baseline known").status, 0);
  expectOnlyNewOrWorseKernelsToFail("--baseline known");
}

TEST_F(FailOnUnchecked, WithDiffFailsOnlyOnNewOrWorseKernels) {
  ASSERT_EQ(shell("git init -q && git config user.name test && git config user.email test && "
                  "git add . && git commit -qm base")
                .status,
            0);
  expectOnlyNewOrWorseKernelsToFail("--diff HEAD");
}

TEST_F(FailOnUnchecked, ABrokenRecordIsAnError) {
  for (const std::string record : {"mostly", "partly unknown-size", "partly unknown-size=-1"}) {
    write("known", "cudalint baseline, version 1\nold/a.cu\tunchecked-kernel\twork\t" + record);
    const Outcome outcome = gate("--baseline known");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("known:2: expected a verdict and reasons"));
  }
}

} // namespace
} // namespace cudalint
