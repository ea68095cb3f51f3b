#include "support/sandbox.h"

namespace cudalint {
namespace {

/// The header that is taken shows by its finding.
class HeaderFinding : public testing::Test, protected Sandbox {
protected:
  Strings taken(const std::string &file) const {
    const Outcome outcome = lint(file);
    EXPECT_THAT(outcome.err, Not(HasSubstr("compile errors")));
    return outcome.places();
  }
};

TEST_F(HeaderFinding, TakesBackslashesAndAnyLetterCase) {
  write("src/main.cu", "#include \"..\\Common\\Util.H\"\n#include <Lib\\sizes.h>\n"
                       "#include <thrust\\device_vector.h>\n#include <Math.h>\n"
                       "thrust::device_vector<int> values(count);\n");
  write("common/util.h", faultyKernel);
  write("include/lib/Sizes.h", "const int count = 1;\n");
  EXPECT_THAT(taken("src/main.cu"), ElementsAre("common/util.h:2"));
  EXPECT_THAT(lint("src/main.cu").err, Not(HasSubstr("missing header")));
  EXPECT_THAT(lint("common/util.h").err, HasSubstr("1 included file"));
}

TEST_F(HeaderFinding, PrefersTheRightCaseToTheNearerFile) {
  write("src/main.cu", "#include \"util.h\"\n");
  write("src/detail/Util.h", "#error wrong\n");
  write("far/away/util.h", faultyKernel);
  EXPECT_THAT(taken("src/main.cu"), ElementsAre("far/away/util.h:2"));
}

TEST_F(HeaderFinding, TakesCudasOfSeveralBackEnds) {
  write("src/main.cu", "#include \"device_data.h\"\n");
  for (const std::string other : {"src/cpu", "src/rocm/include", "back/hip", "back/opencl"})
    write(other + "/device_data.h", "#error " + other + "\n");
  write("back/cuda/device_data.h", faultyKernel);
  EXPECT_THAT(taken("src/main.cu"), ElementsAre("back/cuda/device_data.h:2"));
}

TEST_F(HeaderFinding, ASharedHeaderGetsTheOneNearTheUnit) {
  write("shared/all.h", "#include \"config.h\"\n");
  write("one/main.cu", "#include \"../shared/all.h\"\n");
  write("one/config.h", faultyKernel);
  write("two/include/config.h", "#error wrong\n");
  EXPECT_THAT(taken("one/main.cu"), ElementsAre("one/config.h:2"));
}

TEST_F(HeaderFinding, TakesTheFolderThatOtherIncludesNeed) {
  write("src/main.cu", "#include \"a.h\"\n#include \"b.h\"\n#include \"config.h\"\n");
  write("new/a.h", "");
  write("new/b.h", "");
  write("new/config.h", faultyKernel);
  write("old/config.h", "#error wrong\n");
  EXPECT_THAT(taken("src/main.cu"), ElementsAre("new/config.h:2"));
}

TEST_F(HeaderFinding, TheProjectsHeaderDisplacesALibrarysOfTheSameName) {
  // The C library's <error.h> declares a function of this name.
  write("src/angled.cu", "#include <error.h>\n#include <error.h>\nint error;\n");
  write("src/quoted.cu", "#include \"mma.h\"\n");
  write("include/error.h", std::string(faultyKernel) + "#pragma once\n");
  write("include/mma.h", faultyKernel);
  EXPECT_THAT(taken("src/angled.cu"), ElementsAre("include/error.h:2"));
  EXPECT_THAT(taken("src/quoted.cu"), ElementsAre("include/mma.h:2"));
  EXPECT_THAT(taken("src/quoted.cu --cuda-path none"), ElementsAre("include/mma.h:2"));
  EXPECT_THAT(taken("src/quoted.cu -- -Isrc"), IsEmpty());
}

TEST_F(HeaderFinding, ALibrarysHeaderStaysWhereTheBuildWouldTakeIt) {
  write("src/main.cu", "#include <math.h>\n#include \"cuda_runtime.h\"\n#include <search.h>\n"
                       "#include <absent.h>\n");
  for (const char *name : {"include/math.h", "include/cuda_runtime.h", "src/util/search.h"})
    write(name, faultyKernel);
  write("src/absent.h", std::string("#include <absent.h>\n") + faultyKernel);
  EXPECT_THAT(taken("src/main.cu"), IsEmpty());
}

TEST_F(HeaderFinding, LetsABuildFileDecideBetweenEquals) {
  write("main.cu", "#include \"config.h\"\n");
  write("old/config.h", std::string("\n") + faultyKernel);
  write("new/config.h", faultyKernel);
  EXPECT_THAT(lint("main.cu").err, HasSubstr("missing header: config.h"));
  write(
      "CMakeLists.txt",
      "add_subdirectory(old)\ntarget_include_directories(a PRIVATE\n  ${CMAKE_SOURCE_DIR}/new)\n");
  EXPECT_THAT(taken("main.cu"), ElementsAre("new/config.h:2"));
  write("CMakeLists.txt", "");
  write("Makefile", "FLAGS = -O2 -I./old\n");
  EXPECT_THAT(taken("main.cu"), ElementsAre("old/config.h:3"));
}

TEST_F(HeaderFinding, PassesOverTheNearerHeadersOfAnotherPart) {
  write("src/train/main.cu", "#include \"layers.h\"\n#include \"general.h\"\n");
  write("src/train/infer/include/layers.h", faultyKernel);
  write("src/include/layers.h", faultyKernel);
  write("src/include/general.h", "");
  EXPECT_THAT(taken("src/train/main.cu"), ElementsAre("src/include/layers.h:2"));
  write("src/train/infer/src/main.cu", "#include \"layers.h\"\n");
  EXPECT_THAT(taken("src/train/infer/src"), ElementsAre("src/train/infer/include/layers.h:2"));
}

} // namespace
} // namespace cudalint
