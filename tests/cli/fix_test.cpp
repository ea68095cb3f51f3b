// Writing and showing fixes. tests/fixes has the fixes themselves.
#include "project/files/write_file.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

class Fixing : public testing::Test, protected Sandbox {
protected:
  void SetUp() override {
    write("check.cuh", contentsOf(repositoryPath("testdata/check.cuh")));
    write("a.cu", start + "}");
  }

  const std::string start =
      "#include \"check.cuh\"\n__global__ void idle() {}\n"
      "void run() {\n  /* \u00e9 */ puts(\"\");\n  idle<<<1, 1>>>(); // \u00e9\n";
  const std::string fixed = start + "  CHECK(cudaGetLastError());\n}";
};

TEST_F(Fixing, IsOfferedAndThenReportsWhatIsLeft) {
  EXPECT_THAT(lint().err, HasSubstr("--fix repairs 1.\n"));
  write("b.cu", faultyKernel);
  const Outcome outcome = lint("--fix");
  EXPECT_EQ(contentsOf(path("a.cu")), fixed);
  EXPECT_THAT(outcome.err, HasSubstr("Fixed 1 finding in 1 file."));
  EXPECT_THAT(outcome.places(), ElementsAre("b.cu:2"));
  EXPECT_EQ(outcome.status, 1);
}

TEST_F(Fixing, KeepsTheEncodingAndTheLineEnds) {
  write("before", start + "}");
  write("after", fixed);
  for (const std::string convert :
       {"sed 's/$/\\r/'", "sed '1s/^/\\xEF\\xBB\\xBF/'", "iconv -f utf-8 -t latin1",
        "iconv -f utf-8 -t utf-16", "iconv -f utf-8 -t utf-16be"}) {
    const Outcome outcome = shell(convert + " before >a.cu && cudalint --fix a.cu && " + convert +
                                  " after | cmp - a.cu");
    EXPECT_EQ(outcome.status, 0) << convert << "\n" << outcome.out << outcome.err;
  }
}

TEST_F(Fixing, KeepsPermissionsAndLinks) {
  const Outcome outcome = shell("mv a.cu target && chmod 750 target && ln -s target a.cu && "
                                "cudalint --fix a.cu && stat -c %A a.cu target");
  EXPECT_THAT(linesOf(outcome.out), ElementsAre("lrwxrwxrwx", "-rwxr-x---"));
  EXPECT_EQ(contentsOf(path("target")), fixed);
}

TEST_F(Fixing, AFailedWriteLosesNothing) {
  const std::string large = start + "}\n// " + std::string(4096, 'x');
  write("a.cu", large);
  for (const std::string obstacle : {"ulimit -f 2", "chmod a-w a.cu"}) {
    const Outcome outcome = shell(obstacle + "; cudalint --fix");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("a.cu was not fixed: "));
    EXPECT_EQ(contentsOf(path("a.cu")), large);
    EXPECT_THAT(filesUnder(folder()), ElementsAre("a.cu", "check.cuh"));
  }
}

TEST_F(Fixing, LeavesAFileThatChangedMeanwhile) {
  EXPECT_THAT(llvm::toString(rewriteText(path("a.cu"), "older text", "fixed")),
              HasSubstr("changed"));
  EXPECT_EQ(contentsOf(path("a.cu")), start + "}");
}

TEST_F(Fixing, TouchesOnlyWhatWasAskedFor) {
  write("main.cu", "#include \"a.cu\"\n");
  EXPECT_THAT(lint("--fix main.cu").places(), ElementsAre("a.cu:5"));
  EXPECT_EQ(shell("cudalint --write-baseline known && cudalint --fix --baseline known").status, 0);
  EXPECT_EQ(contentsOf(path("a.cu")), start + "}");
}

TEST_F(Fixing, ShowsAPatchAndChangesNothing) {
  EXPECT_EQ(lint("--show-fixes >patch").status, 1);
  EXPECT_EQ(contentsOf(path("a.cu")), start + "}");
  EXPECT_EQ(shell("git apply patch").status, 0);
  EXPECT_EQ(contentsOf(path("a.cu")), fixed);
}

TEST_F(Fixing, APatchCannotSteerATerminal) {
  write("a.cu", start + "} // \033[2J\n");
  EXPECT_THAT(shell("script -qec 'cudalint --show-fixes' /dev/null").out, HasSubstr("<U+001B>[2J"));
}

TEST_F(Fixing, JsonAndSarifCarryTheEdits) {
  const Outcome outcome = shell(R"(
    cudalint --format json | jq -c '.findings[].fixes[] | [.safe, (.edits[] | .line, .column, .text)]'
    cudalint --format sarif | jq -c '.runs[].results[].fixes[] | [.properties.safe,
      (.artifactChanges[].replacements[] | (.deletedRegion | .endLine, .endColumn), .insertedContent.text)]')");
  const std::string edit = R"([true,5,25,"\n  CHECK(cudaGetLastError());"])";
  EXPECT_THAT(linesOf(outcome.out), ElementsAre(edit, edit));
}

} // namespace
} // namespace cudalint
