#include "install/installation.h"

namespace cudalint {
namespace {

class PreCommit : public testing::Test, protected Sandbox {
protected:
  void SetUp() override {
    const Outcome outcome = shell(withOrigin + R"sh(set -e
      printf 'repos: [{repo: "file://%s", rev: "%s", hooks: [{id: cudalint}]}]\n' \
        "$(realpath ../origin)" "$(git -C ../origin rev-parse HEAD)" >.pre-commit-config.yaml
      git init -q && PRE_COMMIT_HOME=$PWD/../hooks pre-commit install)sh");
    ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  }

  Outcome commit(const std::string &staging = "git add -A") {
    return shell(withPlainGit + staging +
                 " && PRE_COMMIT_HOME=$PWD/../hooks git commit -qm Change 2>&1");
  }
};

TEST_F(PreCommit, StopsACommitUntilItsStagedTextIsCured) {
  write("my kernels/a.CU", faultyKernel);
  write("plain.cpp", "int main() {}\n");
  write("notes.txt", "cudaSetDevice(0);\n");
  const Outcome refused = commit();
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.places(), ElementsAre("my kernels/a.CU:2"));
  write("my kernels/a.CU", cleanKernel);
  EXPECT_EQ(commit("true").status, 1);
  const Outcome accepted = commit();
  EXPECT_EQ(accepted.status, 0);
  EXPECT_THAT(accepted.out, HasSubstr("Passed"));
}

TEST_F(PreCommit, ChecksAHeaderThatIsCommittedAloneThroughItsIncluder) {
  const std::string includer = "#define LEVEL 2\n#include \"setup.h\"\n";
  write("include/setup.h", "");
  write("src/a.cu", includer + cleanKernel);
  write("src/b.cu", includer);
  ASSERT_EQ(commit().status, 0);
  write("include/setup.h", "#if LEVEL == 2\ninline void setUp() { cudaSetDevice(0); }\n#endif\n");
  const Outcome refused = commit();
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.places(), ElementsAre("include/setup.h:2"));
}

TEST_F(PreCommit, RefusesAHeaderThatBreaksAKernelElsewhere) {
  write("-size.h", "constexpr int width = 16;\n");
  write("src/a.cu", "#include \"-size.h\"\n__global__ void last(int *out) {\n"
                    "  int row[width] = {};\n  row[8] = 1;\n  out[threadIdx.x] = row[0];\n}\n");
  ASSERT_EQ(commit().status, 0);
  write("-size.h", "constexpr int width = 8;\n");
  const Outcome refused = commit();
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.places(), ElementsAre("src/a.cu:4"));
}

} // namespace
} // namespace cudalint
