#include "support/sandbox.h"

namespace cudalint {
namespace {

class Baseline : public testing::Test, protected Sandbox {
protected:
  void SetUp() override {
    write("src/a.cu", "void f() {\n  cudaSetDevice(0);\n}\nvoid g() {\n  cudaSetDevice(0);\n}\n");
    write("b.cu", faultyKernel);
    ASSERT_EQ(lint("--write-baseline known").status, 0);
  }
};

TEST_F(Baseline, IsSortedVersionedAndReadable) {
  using testing::StartsWith;
  EXPECT_THAT(linesOf(contentsOf(path("known"))),
              ElementsAre("cudalint baseline, version 1",
                          StartsWith("b.cu\tdevice-assert\t__global__ void verify("),
                          StartsWith("src/a.cu\tunchecked-call\tcudaSetDevice(0);\t"),
                          StartsWith("src/a.cu\tunchecked-call\tcudaSetDevice(0);\t")));
}

TEST_F(Baseline, OutlivesMovedLinesAndOtherFolders) {
  write("src/a.cu", "\r\nvoid g() {\r\n\tcudaSetDevice( 0 ); // why\r\n}\r\n\r\n"
                    "void f() {\r\n  int unused;\r\n  cudaSetDevice(0);\r\n}\r\n");
  const Outcome outcome = shell("sed -i 's/$/\\r/' known; cd src; cudalint .. --baseline ../known");
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_THAT(outcome.err, HasSubstr("No findings; 3 in the baseline."));
}

TEST_F(Baseline, ReportsTheNewOneOfEqualLines) {
  write("src/a.cu", "void added() {\n  cudaSetDevice(0);\n}\n\n\n" + contentsOf(path("src/a.cu")));
  const Outcome outcome = lint("--baseline known");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.places(), ElementsAre("src/a.cu:2"));
}

const std::string leakThroughWrapper =
    "static void make(float **made) { cudaMalloc(made, 4); }\n\n\n\n"
    "void first() { float *one; make(&one); }\n";
const std::string secondLeak = "void second() { float *other; make(&other); }\n";

TEST_F(Baseline, ANewLeakThroughAKnownWrapperIsReported) {
  write("leaks.cu", leakThroughWrapper);
  ASSERT_EQ(lint("leaks.cu --write-baseline known").status, 0);
  write("leaks.cu", leakThroughWrapper + secondLeak);
  EXPECT_THAT(lint("leaks.cu --baseline known").places(), ElementsAre("leaks.cu:6"));
}

TEST_F(Baseline, AnOlderEntryForAWrapperStandsForTheLeaksAtAllItsCalls) {
  write("known", "cudalint baseline, version 1\nleaks.cu\tdevice-memory-leak\t"
                 "static void make(float **made) { cudaMalloc(made, 4); }\t000000\n");
  write("leaks.cu", leakThroughWrapper + secondLeak);
  EXPECT_THAT(lint("leaks.cu").places("device-memory-leak"),
              ElementsAre("leaks.cu:5", "leaks.cu:6"));
  EXPECT_THAT(lint("leaks.cu --baseline known").places(), ElementsAre("leaks.cu:1"));
}

TEST_F(Baseline, AnOlderEntryForAWrappedCallStandsForTheWrapperThatChecksNothing) {
  write("known", "cudalint baseline, version 1\nwaits.cu\tunchecked-call\t"
                 "void wait() { check(cudaDeviceSynchronize()); }\t000000\n");
  write("waits.cu",
        "void check(cudaError_t) {}\nvoid wait() { check(cudaDeviceSynchronize()); }\n");
  EXPECT_THAT(lint("waits.cu").places(), ElementsAre("waits.cu:1"));
  EXPECT_EQ(lint("waits.cu --baseline known").status, 0);
}

TEST_F(Baseline, IsKeptWhenAFileCannotBeChecked) {
  const std::string before = contentsOf(path("known"));
  EXPECT_EQ(lint("b.cu absent.cu --write-baseline known").status, 2);
  EXPECT_EQ(contentsOf(path("known")), before);
}

TEST_F(Baseline, ABrokenOneNamesItsFault) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "known:1: this is not a baseline"},
      {"cudalint baseline, version 2\n", "known:1: this baseline has version 2"},
      {"cudalint baseline, version 1\n\n<<<<<<< HEAD\n", "known:3: expected a path"}};
  for (const auto &[text, cause] : cases) {
    write("known", text);
    const Outcome outcome = lint("--baseline known");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_THAT(lint("--baseline absent").err, HasSubstr("absent: No such file"));
}

class Diff : public testing::Test, protected Sandbox {
protected:
  void SetUp() override {
    write("old.cu", faultyKernel);
    write("size.h", "constexpr int count = 32;\n");
    write("fill.cuh", "__global__ void fill(int *a) { a[threadIdx.x] = 1; }\n");
    write("main.cu", R"(#include "fill.cuh"
#include "size.h"
int main() {
  int *a;
  if (cudaMalloc(&a, count * sizeof(int))) return 1;
  fill<<<1, 32>>>(a);
  return cudaGetLastError() || cudaDeviceSynchronize() || cudaFree(a);
}
)");
    ASSERT_EQ(shell("git init -q && git config user.name test && git config user.email test && "
                    "git add . && git commit -qm base && git tag base")
                  .status,
              0);
  }

  Strings placesAfter(const std::string &change) const {
    const Outcome outcome = shell(change + " && cudalint --diff base");
    EXPECT_THAT(outcome.err, HasSubstr("Checked "));
    return outcome.places();
  }
};

TEST_F(Diff, LeavesOutWhatOnlyMoved) {
  EXPECT_THAT(placesAfter("sed -i '1i // A comment.' old.cu"), IsEmpty());
  EXPECT_THAT(placesAfter("git mv old.cu 'new name.cu'"), IsEmpty());
  EXPECT_THAT(lint("--diff base").err, HasSubstr("1 from before the change"));
  EXPECT_THAT(lint().places(), ElementsAre("new name.cu:3"));
}

TEST_F(Diff, ReportsEditedLinesAndNewFiles) {
  EXPECT_THAT(placesAfter("cp old.cu untracked.cu && cp old.cu added.cu && git add added.cu && "
                          "sed -i s/flag/ready/g old.cu"),
              ElementsAre("added.cu:2", "old.cu:2", "untracked.cu:2"));
}

TEST_F(Diff, ReportsAnUnchangedKernelWhoseLaunchChanged) {
  EXPECT_THAT(placesAfter("sed -i 's/1, 32/1, 64/' main.cu && git commit -qam wider"),
              ElementsAre("fill.cuh:1"));
  EXPECT_THAT(placesAfter("git tag -f base && sed -i 's/1, 64/1, 96/' main.cu"),
              ElementsAre("fill.cuh:1"));
}

TEST_F(Diff, ReportsWhatAConstantInAHeaderCaused) {
  EXPECT_THAT(placesAfter("sed -i s/32/16/ size.h"), ElementsAre("fill.cuh:1"));
}

TEST_F(Diff, StartsWhereTheBranchesPart) {
  EXPECT_THAT(placesAfter("git branch work && git rm -q old.cu && git commit -qm cured && "
                          "git tag -f base && git checkout -q work"),
              IsEmpty());
}

TEST_F(Diff, RunsNothingThatTheRepositoryNames) {
  write(".git/hooks/post-index-change", "#!/bin/sh\ntouch ran\n");
  write(".gitattributes", "*.cu filter=any diff=any\n");
  EXPECT_THAT(
      placesAfter(R"(chmod +x .git/hooks/post-index-change; git config filter.any.required true
    for key in filter.any.{clean,process} diff.any.{command,textconv} core.fsmonitor; do
      git config $key 'touch ran; false'
    done; touch -d tomorrow main.cu; sed -i s/flag/ready/g old.cu)"),
      ElementsAre("old.cu:2"));
  EXPECT_NE(shell("test -e ran").status, 0);
}

TEST_F(Diff, NeedsARepositoryAndARevision) {
  EXPECT_THAT(lint("--diff nonesuch").err, HasSubstr("cannot find the revision 'nonesuch'"));
  EXPECT_THAT(lint("--diff=--all").err, HasSubstr("cannot find the revision"));
  const Outcome outcome = shell("rm -rf .git; cudalint --diff base");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("git repository"));
}

TEST(Suppressions, OfAWrapperTakeACommentAtEachCall) {
  const Sandbox sandbox;
  const std::string start = R"(void wrap(cudaError_t) {}
void f() {
  wrap(cudaSetDevice(0)); // NOLINT(unchecked-call)
  wrap(cudaSetDevice(1));)";
  sandbox.write("a.cu", start + "\n}\n");
  EXPECT_THAT(sandbox.lint().places(), ElementsAre("a.cu:1"));
  sandbox.write("a.cu", start + " // NOLINT(unchecked-call)\n}\n");
  EXPECT_EQ(sandbox.lint("--unused-suppressions").status, 0);
}

TEST(UnusedSuppressions, AreReportedOnRequestRuleByRule) {
  const Sandbox sandbox;
  sandbox.write("a.cu", R"(void f() {
  cudaSetDevice(0); // NOLINT(unchecked-call)
  cudaSetDevice(1); // NOLINT(unchecked-*, shared-race)
  // NOLINTBEGIN(double-free)
  int x; // NOLINT
  int y; // NOLINT(bugprone-something, pointer-naming)
  // NOLINTEND(double-free)
}
)");
  sandbox.write("broken.cu", "int x = undeclared; // NOLINT(double-free)\n");
  EXPECT_EQ(sandbox.lint().status, 0);
  const Outcome outcome = sandbox.lint("--unused-suppressions");
  EXPECT_THAT(outcome.places("unused-suppression"), ElementsAre("a.cu:3", "a.cu:4"));
  EXPECT_THAT(outcome.out, HasSubstr("a.cu:3:24: warning: no 'shared-race' finding"));
  EXPECT_THAT(sandbox.lint("--unused-suppressions --ignore double-free").places(),
              ElementsAre("a.cu:3"));
  EXPECT_EQ(sandbox.lint("explain unused-suppression").status, 0);
}

} // namespace
} // namespace cudalint
