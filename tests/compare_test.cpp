#include "support/sandbox.h"

namespace cudalint {
namespace {

class Compare : public testing::Test, protected Sandbox {
protected:
  void SetUp() override {
    write("bases/one/a.cu", faultyKernel);
    write("bases/two/b.cu", "void f() { cudaSetDevice(0); }\n");
    write("old", "#!/bin/sh\nexec cudalint --ignore device-assert \"$@\"\n");
    write("new", "#!/bin/sh\nexec cudalint --ignore unchecked-call \"$@\"\n");
  }

  Outcome compare(const std::string &arguments) const {
    return shell("chmod +x old new; \"$REPOSITORY\"/scripts/compare " + arguments);
  }
};

TEST_F(Compare, ListsWhatWasAddedAndRemoved) {
  using testing::StartsWith;
  const Outcome outcome = compare("bases old new");
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_THAT(linesOf(outcome.out),
              ElementsAre(StartsWith("+ one/a.cu:2:43: warning device-assert: "),
                          StartsWith("- two/b.cu:1:12: warning unchecked-call: "),
                          "device-assert: 1 added, 0 removed", "unchecked-call: 0 added, 1 removed",
                          "Findings: 1 before, 1 after.", StartsWith("Kernels checked")));
  EXPECT_EQ(compare("bases old old").status, 0);
}

TEST_F(Compare, ListsKernelsWhoseVerdictMoved) {
  write("bases/one/a.cu",
        "__global__ void k(int *p) {\n#ifdef STORE\n  p[threadIdx.x] = 0;\n#endif\n}\n"
        "void run(int *p) { k<<<1, 32>>>(p); }\n");
  write("new", "#!/bin/sh\nexec cudalint \"$@\" -- -DSTORE\n");
  const Outcome outcome = compare("bases old new");
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_THAT(
      linesOf(outcome.out),
      ElementsAre("~ one/a.cu:1:17: k: checked, now partly", testing::_,
                  "Kernels checked / partly / unchecked: 1 / 0 / 0 before, 0 / 1 / 0 after."));
}

TEST_F(Compare, AFailedRunIsNoAgreement) {
  EXPECT_THAT(compare("bases old new -- --frobnicate").err, HasSubstr("gave no report"));
  const Outcome outcome = compare("bases old nonesuch");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("neither a program nor a revision"));
}

} // namespace
} // namespace cudalint
