// The baseline and the settings in released/ were written by version 0.1.0, and must stay as they
// are.
#include "project/files/text_file.h"
#include "report/known/baseline.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

using testing::Contains;

class Released : public testing::Test, protected Sandbox {
protected:
  void SetUp() override {
    ASSERT_EQ(shell("cp -r \"$REPOSITORY\"/tests/cli/released/project/. .").status, 0);
  }

  const std::string settings = contentsOf(repositoryPath("tests/cli/released/settings.yaml"));
};

TEST_F(Released, ABaselineCoversEveryFindingThatItRecorded) {
  const Outcome outcome = lint("--baseline cudalint.baseline");
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_THAT(outcome.err, HasSubstr("No findings; 8 in the baseline."));
}

TEST_F(Released, ABaselineIsStillWrittenTheSame) {
  ASSERT_EQ(lint("--write-baseline today").status, 0);
  EXPECT_EQ(contentsOf(path("today")), contentsOf(path("cudalint.baseline")));
}

TEST_F(Released, ABaselineExcusesNoKernel) {
  write("src/other.cu", "__global__ void elsewhere();\n"
                        "int run() { elsewhere<<<1, 1>>>(); return cudaGetLastError(); }\n");
  const Outcome outcome = lint("--baseline cudalint.baseline --fail-on-unchecked");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("kernel 'elsewhere' is unchecked"));
}

TEST_F(Released, ARaceIsStillKnownByTheAccessThatIsWrittenFirst) {
  write("flip.cu",
        "__global__ void flip(int *a) {\n  __shared__ int s[64];\n  s[threadIdx.x] = 1 + "
        "a[threadIdx.x];\n"
        "  a[threadIdx.x] = s[63 - threadIdx.x];\n}\nvoid run(int *a) { flip<<<1, 64>>>(a); }\n");
  write("old", "cudalint baseline, version 1\nflip.cu\tshared-race\ts[threadIdx.x] = 1 + "
               "a[threadIdx.x];\t000000\n");
  EXPECT_THAT(lint("--select shared-race flip.cu").places(), ElementsAre("flip.cu:4"));
  EXPECT_THAT(lint("--select shared-race --baseline old flip.cu").places(), IsEmpty());
}

TEST_F(Released, ARewordedFindingStaysInTheBaseline) {
  const auto known = llvm::cantFail(parseBaseline(contentsOf(path("cudalint.baseline"))));
  const std::string file = path("src/scale.cu");
  std::vector<Finding> findings{
      {"unbounded-index", Severity::Warning, {file, 5, 9}, "other words", {{{file, 1}, "a note"}}},
      {"shared-race", Severity::Error, {file, 5, 3}, "another rule"}};
  Sources sources(readTextOrNothing);
  removeKnown(findings, known,
              [&](const Finding &each) { return identityOf(each, sources, folder()); });
  EXPECT_THAT(findings, ElementsAre(testing::Field(&Finding::rule, "shared-race")));
}

TEST_F(Released, AFindingWithAnotherWitnessStaysInTheBaseline) {
  const std::string before = lint().out;
  ASSERT_EQ(shell("sed -i s/1000/900/ src/scale.cu").status, 0);
  ASSERT_NE(lint().out, before);
  EXPECT_EQ(lint("--baseline cudalint.baseline").status, 0);
}

TEST_F(Released, SettingsInCommentsChangeNothing) {
  const std::string without = lint().out;
  write(".cudalint.yaml", settings);
  EXPECT_EQ(lint().out, without);
}

TEST_F(Released, EveryKeyOfTheSettingsIsRead) {
  write(".cudalint.yaml", settings);
  write("third_party/a.cu", "void f() { cudaSetDevice(0); }\n");
  write("include/tile.h", "#define FOUND 1\n");
  write("unrelated/tile.h", "#define FOUND 0\n");
  write("b.cu", "#include <tile.h>\n#if FOUND && GPU && TILE == 32 && __CUDA_ARCH__ == 900\n"
                "void f() { cudaSetDevice(0); }\n#endif\n");
  const Outcome outcome = shell("sed -i 's/^# //' .cudalint.yaml && cudalint --all");
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("b.cu:3:12: error: "));
  EXPECT_THAT(outcome.places("device-assert"), IsEmpty());
  EXPECT_THAT(outcome.places(), Not(Contains("third_party/a.cu:1")));
  EXPECT_THAT(outcome.places("unchecked-call"), Not(Contains("tests/helper.cu:1")));
}

} // namespace
} // namespace cudalint
