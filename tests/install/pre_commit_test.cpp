#include "install/installation.h"

namespace cudalint {
namespace {

class PreCommit : public testing::Test, protected Sandbox {
protected:
  /// `hook` is its entry in the configuration.
  void install(const std::string &hook = "{id: cudalint}") {
    const Outcome outcome = shell(withOrigin + withOfflinePython + withCompilersCache + "hook=\"" +
                                  hook + R"sh("; set -e
      printf 'repos: [{repo: "file://%s", rev: "%s", hooks: [%s]}]\n' "$(realpath ../origin)" \
        "$(git -C ../origin rev-parse HEAD)" "$hook" >.pre-commit-config.yaml
      git init -q && pre-commit install --install-hooks)sh");
    ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  }

  Outcome commit(const std::string &staging = "git add -A") {
    return shell(withPlainGit + withOfflinePython + staging + " && git commit -qm Change 2>&1");
  }

  void expectToRefuseAHeaderThatBreaksAKernel(const std::string &staging = "git add -A") {
    write("-size.h", "constexpr int width = 16;\n");
    write("src/a.cu", "#include \"-size.h\"\n__global__ void last(int *out) {\n"
                      "  int row[width] = {};\n  row[8] = 1;\n  out[threadIdx.x] = row[0];\n}\n");
    const Outcome accepted = commit(staging);
    ASSERT_EQ(accepted.status, 0) << accepted.out;
    write("-size.h", "constexpr int width = 8;\n");
    const Outcome refused = commit(staging);
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.places(), ElementsAre("src/a.cu:4")) << refused.out;
  }

  /// Leaves the hook only the program that it has installed.
  const std::string withoutProgram =
      R"sh(PATH=${PATH//"$(dirname "$(command -v cudalint)"):"/} && git add -A)sh";
};

TEST_F(PreCommit, StopsACommitUntilItsStagedTextIsCured) {
  install();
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
  install();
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
  install();
  expectToRefuseAHeaderThatBreaksAKernel();
}

TEST_F(PreCommit, TheInstallingHookBuildsTheProgram) {
  install("{id: cudalint-install}");
  expectToRefuseAHeaderThatBreaksAKernel(withoutProgram);
}

TEST_F(PreCommit, TheInstallingHookTakesANamedWheel) {
  const Outcome packed = shell(withWheel + "realpath ../dist/*.whl");
  ASSERT_EQ(packed.status, 0) << packed.err;
  install("{id: cudalint-install, additional_dependencies: ['--config-settings=wheel=" +
          linesOf(packed.out).at(0) + "']}");
  expectToRefuseAHeaderThatBreaksAKernel(withoutProgram);
}

} // namespace
} // namespace cudalint
