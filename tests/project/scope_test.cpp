#include "support/sandbox.h"

namespace cudalint {
namespace {

constexpr const char *fillKernel = "__global__ void fill(int *a) { a[threadIdx.x] = 1; }\n";

/// Five lines, of which the fourth is `launch`.
std::string programThat(const std::string &launch) {
  return "int main() {\n  int *a;\n  if (cudaMalloc(&a, 32 * sizeof(int))) return 1;\n  " + launch +
         ";\n  return cudaGetLastError() || cudaDeviceSynchronize() || cudaFree(a); }\n";
}

class NamedHeader : public testing::Test, protected Sandbox {
protected:
  void SetUp() override {
    write("size.h", "constexpr int threads = 32;\n");
    write("all.h", "#include \"size.h\"\n");
    write("a.cu", "#include \"size.h\"\nvoid choose() { cudaSetDevice(threads); }\n");
    write("far/b.cu",
          "#include \"../all.h\"\n" + (fillKernel + programThat("fill<<<1, threads>>>(a)")));
    write("unrelated.cu", fillKernel + programThat("fill<<<1, 64>>>(a)"));
  }

  /// Commits all, doubles the threads in `header`, and lints that change in `paths`.
  Outcome diffAfterDoubling(const std::string &header, const std::string &paths) const {
    return shell("git init -q; git add .; git -c user.name=a -c user.email=a commit -qm base\n"
                 "sed -i s/32/64/ " +
                 header + "; cudalint --diff HEAD " + paths);
  }
};

TEST_F(NamedHeader, ReportsWhatItBreaksInEveryIncluder) {
  EXPECT_EQ(lint("size.h").status, 0);
  write("size.h", "constexpr int threads = 64;\n");
  const Outcome outcome = lint("size.h");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.places(), ElementsAre("far/b.cu:2"));
  EXPECT_THAT(outcome.err, HasSubstr("into 2 includers: a.cu, far/b.cu\n"));
  write(".cudalint.yaml", "exclude: far/\n");
  EXPECT_THAT(lint("size.h").err, HasSubstr("into 1 includer: a.cu\n"));
}

TEST_F(NamedHeader, DoesSoUnderDiff) {
  const Outcome outcome = diffAfterDoubling("size.h", "size.h");
  EXPECT_THAT(outcome.places(), ElementsAre("far/b.cu:2"));
}

TEST_F(NamedHeader, AChangedOneStandsForItsIncludersOutsideTheNamedFolder) {
  write("include/size.h", "constexpr int threads = 32;\n");
  write("size.h", "#include \"include/size.h\"\n");
  const Outcome outcome = diffAfterDoubling("include/size.h", "include");
  EXPECT_THAT(outcome.places(), ElementsAre("far/b.cu:2"));
  EXPECT_THAT(lint("include").places(), IsEmpty());
}

TEST_F(NamedHeader, AChangeToAnIncludedFileOfAnyNameIsNew) {
  write("size.def", "constexpr int threads = 32;\n");
  write("size.h", "  # include \"size.def\"\n");
  const Outcome outcome = diffAfterDoubling("size.def", "");
  EXPECT_THAT(outcome.places(), ElementsAre("far/b.cu:2"));
}

TEST_F(NamedHeader, IsFollowedThroughAFileOfAnyName) {
  write("sizes.def", "#include \"size.h\"\n");
  write("all.h", "#include \"sizes.def\"\n");
  write("size.h", "constexpr int threads = 64;\n");
  EXPECT_THAT(lint("size.h").places(), ElementsAre("far/b.cu:2"));
}

TEST_F(NamedHeader, AnExcludedOneStillStandsForItsIncluders) {
  write("size.h", "constexpr int threads = 64;\n");
  write(".cudalint.yaml", "exclude: [size.h]\n");
  EXPECT_THAT(lint("size.h").places(), ElementsAre("far/b.cu:2"));
  write(".cudalint.yaml", "exclude: ['*.h', '*.cu']\n");
  EXPECT_THAT(lint("size.h").err, HasSubstr("excluded by the settings: size.h"));
}

TEST_F(NamedHeader, ItsConstantIsFollowedIntoALauncherInAnotherFile) {
  write("tile.h", "constexpr int tile = 256;\n");
  write("app.cpp", "#include \"tile.h\"\nvoid launch(float *, int);\n"
                   "void go(float *out) { launch(out, tile); }\n");
  write("kernel.cu",
        R"(__global__ void stage() { __shared__ int slots[128]; slots[threadIdx.x] = 1; }
void launch(float *, int threads) { stage<<<1, threads>>>(); }
)");
  EXPECT_THAT(lint("tile.h").places("out-of-bounds"), ElementsAre("kernel.cu:1"));
}

TEST_F(NamedHeader, AFailedSearchForIncludedFilesIsAnError) {
  write("size.def", "constexpr int threads = 32;\n");
  const Outcome outcome = shell("git init -q; git add .; git -c user.name=a -c user.email=a commit "
                                "-qm base; git config grep.threads -1; sed -i s/32/64/ size.def\n"
                                "cudalint --diff HEAD");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("git grep failed"));
}

TEST_F(NamedHeader, IsFollowedThroughALink) {
  write("include/threads.h", "constexpr int threads = 64;\n");
  EXPECT_THAT(shell("ln -sf include/threads.h size.h; cudalint include/threads.h").places(),
              ElementsAre("far/b.cu:2"));
}

TEST_F(NamedHeader, IsFollowedThroughTheFlagThatIncludesIt) {
  write("forced.h", "constexpr int lanes = 64;\n");
  write("c.cu", fillKernel + programThat("fill<<<1, lanes>>>(a)"));
  write("compile_commands.json",
        R"([{"directory": ")" + folder() +
            R"(", "file": "c.cu", "command": "nvcc -include forced.h -c c.cu"}])");
  EXPECT_THAT(lint("forced.h").places(), testing::Contains("c.cu:1"));
}

TEST_F(NamedHeader, IsBlamedForAHabitOnlyWhereItsMacrosAreUsed) {
  write("check.h", "#define CHECK_LAUNCH()\n");
  write("c.cu", std::string("#include \"check.h\"\n") + cleanKernel +
                    "void run() { idle<<<1, 1>>>(); CHECK_LAUNCH(); }\n");
  write("d.cu", "#include \"check.h\"\nvoid choose() { cudaSetDevice(0); }\n");
  EXPECT_THAT(lint("check.h").places(), ElementsAre("c.cu:3"));
}

TEST_F(NamedHeader, ReachesAHeaderThatNoSourceIncludes) {
  write("tile.h", "constexpr int width = 8;\n");
  write("tile.cuh", "#include \"tile.h\"\n__global__ void last(int *out) {\n"
                    "  int row[width] = {};\n  row[8] = 1;\n  out[threadIdx.x] = row[0];\n}\n");
  EXPECT_THAT(lint("tile.h").places("out-of-bounds"), ElementsAre("tile.cuh:4"));
}

class Dependency : public testing::Test, protected Sandbox {};

TEST_F(Dependency, IsCheckedOnlyIfItIsNamed) {
  for (const char *name : {"src/a.cu", "Third-Party/x/a.cu", "listed/a.cu", "src/cloned/a.cu"})
    write(name, faultyKernel);
  write(".git/HEAD", "");
  write("src/cloned/.git/HEAD", "");
  write(".gitmodules", "[submodule \"a\"]\n\tpath = listed\n[submodule \"x\"]\npath=Third-Party/x");
  const Outcome outcome = lint();
  EXPECT_THAT(outcome.places(), ElementsAre("src/a.cu:2"));
  EXPECT_THAT(outcome.err,
              HasSubstr("Skipped 3 folders of dependencies: Third-Party, listed, src/cloned\n"));
  EXPECT_THAT(lint(". Third-Party").places(), ElementsAre("Third-Party/x/a.cu:2", "src/a.cu:2"));
  EXPECT_THAT(lint("listed/a.cu src/cloned").places(),
              ElementsAre("listed/a.cu:2", "src/cloned/a.cu:2"));
}

TEST_F(Dependency, IsNotWhatLiesAroundTheProject) {
  write("external/one/.git/HEAD", "");
  write("external/one/a.cu", faultyKernel);
  write("external/two/.git/HEAD", "");
  write("external/two/a.cu", faultyKernel);
  EXPECT_THAT(shell("cd external/one; cudalint").places(), ElementsAre("a.cu:2"));
  EXPECT_THAT(shell("cd external; cudalint").places(), ElementsAre("one/a.cu:2", "two/a.cu:2"));
}

TEST_F(Dependency, IsNotTheProjectUnderAnotherName) {
  write("app/.git/HEAD", "");
  write("app/a.cu", "#include <own.cuh>\n");
  write("app/include/own.cuh", faultyKernel);
  EXPECT_EQ(shell("ln -s app link; cudalint app/a.cu -- -Ilink/include").places().size(), 1U);
}

TEST_F(Dependency, KeepsItsOwnFindingsAndKernels) {
  write("app/.git/HEAD", "");
  write("app/a.cu", "#include <library.cuh>\n");
  write("conda/conda-meta/history", "");
  for (const std::string folder : {"venv/site-packages", "conda/include", "ours"})
    write(folder + "/library.cuh", faultyKernel);
  for (const std::string folder : {"venv/site-packages", "conda/include"})
    EXPECT_THAT(lint("app -- -I" + folder).err,
                HasSubstr(": 0 kernels, 0 launches.\nNo findings; 1 in dependencies.\n"));
  EXPECT_THAT(lint("app -- -Iours").places(), ElementsAre("ours/library.cuh:2"));
}

TEST_F(Dependency, AnAssertThatTheUserFailsOrAnArrayThatTheyMakeTooLargeStandsAtTheirCall) {
  write("vendor/tools.cuh", R"(#include <cassert>
__device__ inline void require(int n) { assert(n < 256); }
template <int N> __device__ int pick(int i) { int table[N] = {}; table[i] = i; return table[i / 2]; }
)");
  write("a.cu", R"(#include "vendor/tools.cuh"
__global__ void first() { require(300); }
__global__ void second(int *out) { *out = pick<200000>(*out); }
cudaError_t run(int *out) { first<<<1, 1>>>(); second<<<1, 1>>>(out); return cudaGetLastError(); }
)");
  EXPECT_THAT(lint().places(), ElementsAre("a.cu:2", "a.cu:3"));
}

TEST_F(Dependency, AFaultThatTheUsersArgumentsCauseStandsAtTheirCall) {
  write("vendor/fill.cuh",
        fillKernel + std::string("inline void start(int *a, int n) { fill<<<1, n>>>(a); }\n"));
  write("a.cu", "#include \"vendor/fill.cuh\"\n" + programThat("start(a, 64)"));
  const Outcome outcome = lint();
  EXPECT_THAT(outcome.places(), ElementsAre("a.cu:5"));
  EXPECT_THAT(outcome.out, HasSubstr("error: in vendor/fill.cuh:1: 'a[threadIdx.x]' is past"));
  EXPECT_EQ(shell("cudalint . vendor --write-baseline old; cudalint --baseline old").status, 0);
  EXPECT_EQ(shell("cudalint --write-baseline new; cudalint --baseline new").status, 0);
}

} // namespace
} // namespace cudalint
