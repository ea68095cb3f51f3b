#include "frontend/shortcuts/opening.h"
#include "project/unit/siblings.h"
#include "support/sandbox.h"

#include <llvm/Support/FormatVariadic.h>

namespace cudalint {
namespace {

TEST(Opening, EndsAtTheFirstThingThatIsNoInclude) {
  EXPECT_THAT(openingOf("// a\n#include \"a.h\" // b\n/* c */ # include <b/c.h>\n#define X\n"
                        "#include \"d.h\"\n"),
              ElementsAre("#include \"a.h\"", "# include <b/c.h>"));
  EXPECT_THAT(openingOf("#include \"a.h\""), ElementsAre("#include \"a.h\""));
  EXPECT_THAT(openingOf("int x;\n#include \"a.h\"\n"), IsEmpty());
  EXPECT_THAT(openingOf("#include HEADER\n#include \"a.h\"\n"), IsEmpty());
  EXPECT_THAT(openingOf("#include"), IsEmpty());
}

class SiblingFiles : public testing::Test, protected Sandbox {
protected:
  void SetUp() override {
    write("fill.cuh", R"(#pragma once
template <int N> __global__ void fill(int *out) { out[threadIdx.x] = N; }
template <int N> void run() {
  int *out;
  if (cudaMalloc(&out, 8 * sizeof(int)) != cudaSuccess) return;
  fill<N><<<1, N>>>(out);
  (void)cudaGetLastError();
  (void)cudaFree(out);
}
)");
    for (const int threads : {4, 8, 16})
      write(llvm::formatv("n{0}.cu", threads),
            llvm::formatv("/*{0}*/\n#include \"fill.cuh\"\nvoid f{1}() {{ run<{1}>(); }\n",
                          std::string(threads, '\n'), threads));
  }

  /// How many files each worker would take.
  std::vector<size_t> groupSizes(unsigned parallel) {
    Strings paths = filesUnder(folder());
    for (std::string &name : paths)
      name = path(name);
    Configuration configuration{{}, folder()};
    const Cache cache{CUDALINT_BUILD_DIR "/test-cache/cudalint"};
    const Project project(folder(), paths, configuration, cache);
    FileIds units;
    for (FileId file = 0; file < project.tree.size(); ++file)
      if (project.programs.isUnit(file))
        units.push_back(file);
    std::vector<size_t> sizes;
    for (const Siblings &group : groupSiblings(project, units, parallel))
      sizes.push_back(group.files.size());
    return sizes;
  }

  /// The macros keep the second run from taking the first one's results.
  void expectSameAsAlone() {
    EXPECT_THAT(groupSizes(1), testing::Contains(testing::Ge(3)));
    for (const std::string shown : {"--format json --coverage", "--dump model"}) {
      const Outcome together = lint(". -j1 " + shown + " -- -DTOGETHER");
      const Outcome alone = lint(". -j8 " + shown + " -- -DALONE");
      EXPECT_EQ(together.out, alone.out);
      EXPECT_EQ(together.status, alone.status);
    }
  }
};

TEST_F(SiblingFiles, ShareAWorkerUnlessOthersWouldIdle) {
  write("other/n2.cu", "#include \"../fill.cuh\"\nvoid g() { run<2>(); }\n");
  write("with_macro.cu", "#define A\n#include \"fill.cuh\"\nvoid h() { run<2>(); }\n");
  EXPECT_THAT(groupSizes(1), ElementsAre(3, 1, 1));
  EXPECT_THAT(groupSizes(4), ElementsAre(1, 1, 1, 1, 1));
}

TEST_F(SiblingFiles, EachGetTheirOwnFindings) {
  const Outcome outcome = lint(". -j1");
  EXPECT_THAT(outcome.places("unbounded-index"), ElementsAre("fill.cuh:2"));
  EXPECT_THAT(outcome.out, HasSubstr("n16.cu:19"));
  expectSameAsAlone();
}

TEST_F(SiblingFiles, MayGoOnInAnyWay) {
  const std::string top = "#include \"fill.cuh\"";
  write("second.h", "constexpr int many = 32;\n");
  write("more.cu", top + "\n#include \"second.h\"\nvoid a() { run<many + __LINE__>(); }\n");
  write("broken.cu", top + "\n#include <absent.h>\nAPI void b(Unknown u) { run<9>(); \n");
  write("saved.cu",
        "\xEF\xBB\xBF" + top + " // c\r\nconst char *c() { run<7>(); return __FILE__; }");
  write("bare.cu", top);
  write("switch.cu", top + "\n#ifdef USE_GPU\n__global__ void d() {}\n#endif\n");
  expectSameAsAlone();
}

TEST_F(SiblingFiles, MayDifferInFolderAndInPrecompiledHeaders) {
  write("include/guarded.h", "#pragma once\n#include \"../fill.cuh\"\n");
  write("include/plain.h", "#include \"../fill.cuh\"\nconstexpr int once = 9;\n");
  for (const std::string header : {"guarded", "plain"}) {
    const std::string rest = "#include <" + header + ".h>\nvoid f() { assert(true); run<9>(); }\n";
    write("a/" + header + ".cu", "#include <stdio.h>\n#include <assert.h>\n" + rest);
    write("b/" + header + ".cu", "\xEF\xBB\xBF#include <vector>\n" + rest);
    write("c/" + header + ".cu", rest);
  }
  EXPECT_THAT(groupSizes(1), ElementsAre(3, 3, 3));
  expectSameAsAlone();
}

TEST_F(SiblingFiles, GetTheHeaderThatEachWouldAlone) {
  write("cpu/limit.h", "constexpr int limit = 8;\n");
  write("cuda/limit.h", "constexpr int limit = 9;\n");
  write("fill.cuh", contentsOf(path("fill.cuh")) + "#include \"limit.h\"\n");
  write("a_cpu.cu", "#include \"fill.cuh\"\nvoid a() { run<limit>(); }\n");
  write("b_cuda.cu", "#include \"fill.cuh\"\nvoid b() { run<limit>(); }\n");
  expectSameAsAlone();
}

TEST_F(SiblingFiles, FailOneByOne) {
  write("n6.cu", "#include \"fill.cuh\"\nint x = " + std::string(5000, '(') + "1;\n");
  const Outcome outcome = lint(". -j1");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("n6.cu was not checked"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("n8.cu")));
  EXPECT_THAT(outcome.places("unbounded-index"), ElementsAre("fill.cuh:2"));
}

TEST_F(SiblingFiles, AllFailOnABadHeader) {
  write("blob.h", std::string("\0\1\2\0", 4));
  write("fill.cuh", contentsOf(path("fill.cuh")) + "#include \"blob.h\"\n");
  const Outcome outcome = lint("n4.cu n8.cu n16.cu -j1");
  for (const std::string name : {"n4.cu", "n8.cu", "n16.cu"})
    EXPECT_THAT(outcome.err, HasSubstr(name + " was not checked: it includes"));
}

} // namespace
} // namespace cudalint
