#include "project/files/path_pattern.h"
#include "project/files/project_root.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

constexpr const char *droppedStatus = "void choose() { cudaSetDevice(0); }\n";

class Discovery : public testing::Test, protected Sandbox {};

TEST_F(Discovery, TakesCudaInAnyKindOfFile) {
  write("a.CU", faultyKernel);
  write("b.Cuh", faultyKernel);
  write("c.cpp", droppedStatus);
  write("plain.c", "/* cudaMalloc(&p, 1) */ int twice(int x) { return 2 * x; }\n");
  const Outcome outcome = lint();
  EXPECT_THAT(outcome.places(), ElementsAre("a.CU:2", "b.Cuh:2", "c.cpp:1"));
  EXPECT_THAT(outcome.err, HasSubstr("Skipped 1 file without CUDA: plain.c"));
}

TEST_F(Discovery, AHeaderMakesACudaFileOnlyOfWhatUsesItsCuda) {
  write("device.h", droppedStatus);
  write("portable.h", "#ifdef __CUDACC__\n__device__\n#endif\ninline int one() { return 1; }\n");
  write("user.cpp", "#include \"device.h\"\nvoid start() { choose(); }\n");
  write("idle.cpp", "#include \"device.h\"\n#include \"portable.h\"\nint two = one() + 1;\n");
  EXPECT_THAT(lint().err, HasSubstr("Skipped 1 file without CUDA: idle.cpp"));
}

TEST_F(Discovery, SkipsHiddenIgnoredAndBuiltFilesUnlessNamed) {
  for (const char *name : {".hidden/a.cu", "build/a.cu", "out/a.cu", "src/gen/a.cu", "src/a.gen.cu",
                           "src/kept.gen.cu"})
    write(name, faultyKernel);
  write("out/CMakeCache.txt", "");
  write(".git/HEAD", "");
  write(".gitignore", "gen/\r\n*.gen.cu\n");
  write("src/.gitignore", "!kept.gen.cu\n");
  EXPECT_THAT(lint().places(), ElementsAre("src/kept.gen.cu:2"));
  EXPECT_THAT(shell("cd src && cudalint").places(), ElementsAre("kept.gen.cu:2"));
  EXPECT_THAT(lint("build src/a.gen.cu").places(), ElementsAre("build/a.cu:2", "src/a.gen.cu:2"));
  const std::string summary = lint().err;
  EXPECT_THAT(summary, HasSubstr("Skipped 1 file that git ignores: src/a.gen.cu\n"));
  EXPECT_THAT(summary, HasSubstr("Skipped 1 folder that git ignores: src/gen\n"));
  EXPECT_THAT(summary, HasSubstr("Skipped 2 folders of build output: build, out\n"));
  EXPECT_THAT(summary, HasSubstr("Skipped 1 folder with a hidden name: .hidden\n"));
  EXPECT_THAT(lint(". build").err, HasSubstr("Skipped 1 folder of build output: out\n"));
}

TEST_F(Discovery, ChecksWhatGitTracksWhateverItIgnores) {
  for (const char *name : {"a.gen.cu", "b.gen.cu", "build/a.cu", "gen/a.cu", "gen/b.cu"})
    write(name, faultyKernel);
  write(".gitignore", "gen/\n*.gen.cu\n");
  for (const std::string format : {"sha1", "sha256"}) {
    for (const std::string version : {"3", "4"}) {
      const Outcome outcome =
          shell("rm -rf .git; git init -q --object-format=" + format +
                "; git add -f build gen/b.cu; git add -fN b.gen.cu; git update-index "
                "--index-version " +
                version + "; cudalint");
      EXPECT_THAT(outcome.places(), ElementsAre("b.gen.cu:2", "build/a.cu:2", "gen/b.cu:2"))
          << format << " " << version;
    }
  }
  EXPECT_THAT(shell("truncate -s 50 .git/index; cudalint").err, HasSubstr("ignores: a.gen.cu, b."));
}

TEST_F(Discovery, ChecksSourcesInAFolderCalledBuild) {
  write("src/build/tree.cu", faultyKernel);
  EXPECT_THAT(lint().places(), ElementsAre("src/build/tree.cu:2"));
}

TEST_F(Discovery, NamesWhateverElseItPassesBy) {
  write("elsewhere/a.cu", faultyKernel);
  write("src/.github/notes.txt", "");
  write("src/inner/a.hip", faultyKernel);
  write("src/old.h", faultyKernel);
  write("src/table.inc", std::string(64, '\0'));
  write("src/.cudalint.yaml", "exclude: old.h\n");
  EXPECT_THAT(linesOf(shell("cd src; ln -s ../elsewhere out; ln -s inner in; cudalint").err),
              testing::IsSupersetOf({"Skipped 1 file excluded by the settings: old.h",
                                     "Skipped 1 file that could not be read: table.inc",
                                     "Skipped 1 file written for HIP: inner/a.hip",
                                     "Skipped 1 folder behind a link: out"}));
  EXPECT_THAT(lint("src").err, Not(HasSubstr(".github")));
}

TEST_F(Discovery, FindsKernelsThatAMacroDeclares) {
  const std::string body = " void verify(const int *flag) { assert(*flag); }\n";
  write("macros.h", "#include <assert.h>\n#define KERNEL __global__ static\n");
  write("a.cc", "#include \"macros.h\"\nKERNEL" + body);
  write("b.hpp", "#include \"macros.h\"\nKERNEL" + body);
  EXPECT_THAT(lint().places(), ElementsAre("a.cc:2", "b.hpp:2"));
}

TEST_F(Discovery, ReadsAFragmentInTheContextOfItsIncluder) {
  const std::string fragment = "__global__ void verify(const Flag *flag) { assert(*flag); }\n";
  const std::string context = "#include <assert.h>\nusing Flag = int;\n";
  write("library/all.hpp", context + "#include \"detail/verify.inl\"\n");
  write("library/detail/verify.inl", fragment);
  write("app/main.cpp", context + "#define BODY \"body.inc\"\n#include BODY\n");
  write("app/body.inc", fragment);
  EXPECT_THAT(lint().places(), ElementsAre("app/body.inc:1", "library/detail/verify.inl:1"));
  EXPECT_THAT(lint("library/detail/verify.inl app/body.inc").err, Not(HasSubstr("errors:")));
  EXPECT_THAT(lint("app/body.inc").places(), ElementsAre("app/body.inc:1"));
}

TEST_F(Discovery, ChecksHipsSpellingInAProjectThatNvccBuilds) {
  write("gpu.h", "#define hipMalloc cudaMalloc\n#define hipSetDevice cudaSetDevice\n");
  write("a.cpp", "#include \"gpu.h\"\nvoid choose() { hipSetDevice(0); }\n");
  EXPECT_THAT(lint().err, HasSubstr("Checked 1 file"));
  write("gpu.h", "#include <hip/hip_runtime.h>\n");
  EXPECT_THAT(lint().err, HasSubstr("written for HIP: a.cpp"));
}

TEST_F(Discovery, SkipsHipButNotCodeThatServesBoth) {
  write("hip/main.cu", "#include <hip/hip_runtime.h>\n#include \"kernels.cu\"\n");
  write("hip/kernels.cu", faultyKernel);
  write("both.cu",
        std::string(faultyKernel) + "#ifdef ROCM\n#include <hip/hip_runtime.h>\n#endif\n");
  const Outcome outcome = lint();
  EXPECT_THAT(outcome.places(), ElementsAre("both.cu:2"));
  EXPECT_THAT(outcome.err, HasSubstr("Skipped 2 files written for HIP"));
}

TEST_F(Discovery, ChecksAnIncludedFileThroughItsIncludersAndReportsItOnce) {
  write("lib/kernel.cu", std::string("#if WIDTH > 1\n") + faultyKernel + "#endif\n");
  write("app/one.cu", std::string("#define WIDTH 2\n#include \"kernel.cu\"\n") + droppedStatus);
  write("app/two.cu", "#define WIDTH 4\n#include \"../lib/kernel.cu\"\n");
  const Outcome whole = lint();
  EXPECT_THAT(whole.places(), ElementsAre("app/one.cu:3", "lib/kernel.cu:3"));
  EXPECT_THAT(whole.err, HasSubstr("Checked 2 files and 1 included file: 1 kernel,"));
  EXPECT_THAT(lint("lib/kernel.cu").places(), ElementsAre("lib/kernel.cu:3"));
}

TEST_F(Discovery, ChecksAloneWhatItsIncluderLeavesOut) {
  write("main.cu", "#if WANTED > 7\n#include \"a.cuh\"\n#endif\n__global__ void idle() {}\n");
  write("a.cuh", "#pragma once\n#include \"b.cuh\"\n");
  write("b.cuh", std::string(faultyKernel) + "#pragma once\n#include \"a.cuh\"\n");
  EXPECT_THAT(lint().places(), ElementsAre("b.cuh:2"));
}

TEST_F(Discovery, ChecksAProgramThatItsTestIncludes) {
  write("train.cu", "#ifndef TESTING\nint main() { cudaSetDevice(0); }\n#endif\n");
  write("test.cu", "#define TESTING\n#include \"train.cu\"\nint main() {}\n");
  EXPECT_THAT(lint().places(), ElementsAre("train.cu:2"));
}

TEST_F(Discovery, FindsTheNearestHeaderButDoesNotGuess) {
  write("app/src/main.cu", "#include <util/check.h>\n#include \"config.h\"\n");
  write("app/include/util/check.h", faultyKernel);
  write("other/util/check.h", "#error too far\n");
  write("one/config.h", "// one\n");
  write("two/config.h", "// two\n");
  const Outcome outcome = lint("app/src/main.cu");
  EXPECT_THAT(outcome.places(), ElementsAre("app/include/util/check.h:2"));
  EXPECT_THAT(outcome.err, HasSubstr("1 missing header: config.h"));
}

TEST_F(Discovery, TheRootIsNeverASharedFolder) {
  write("repository/.git/HEAD", "");
  write("unpacked/CMakeLists.txt", "");
  EXPECT_EQ(findProjectRoot(path("repository/a/b"), folder()), path("repository"));
  EXPECT_EQ(findProjectRoot(path("unpacked/a/b"), "/"), path("unpacked"));
  EXPECT_EQ(findProjectRoot(path("loose/a"), folder()), folder());
  EXPECT_EQ(findProjectRoot(path("loose/a"), "/"), path("loose/a"));

  write("main.cu", "#include \"far.h\"\n");
  write("private/far.h", "");
  EXPECT_THAT(shell("HOME=$PWD cudalint main.cu").err, HasSubstr("missing header: far.h"));
  EXPECT_THAT(lint("main.cu").err, Not(HasSubstr("missing header")));
}

TEST(PathPatterns, FollowGitignore) {
  const std::vector<std::tuple<std::string, std::string, bool>> cases{
      {"*.cu", "a/b.cu", true},      {"/*.cu", "a/b.cu", false},  {"a/*.cu", "a/b/c.cu", false},
      {"a/**/c.cu", "a/c.cu", true}, {"a/**", "a/b/c.cu", true},  {"**/b", "a/b/c.cu", true},
      {"b/", "a/b/c.cu", true},      {"c.cu/", "a/c.cu", false},  {"b/c.cu", "a/b/c.cu", false},
      {"[a-c]?.cu", "b1.cu", true},  {"# c.cu", "# c.cu", false}, {"./a", "a/b.cu", true},
      {"a.cu  ", "a.cu", true},      {"\\!a.cu", "!a.cu", true},
  };
  for (const auto &[pattern, file, isCovered] : cases) {
    PathPatterns patterns("/root");
    patterns.add(pattern);
    EXPECT_EQ(patterns.cover("/root/" + file), isCovered) << pattern << " on " << file;
  }
}

} // namespace
} // namespace cudalint
