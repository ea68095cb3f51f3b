#include "project/settings/compile_database.h"
#include "project/settings/shell_words.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

CompilerFlags translated(const std::string &command, const std::string &folder = "/b") {
  llvm::Expected<CompilerFlags> flags = translateFlags(splitCommand(command), folder);
  if (flags)
    return *flags;
  ADD_FAILURE() << llvm::toString(flags.takeError());
  return {};
}

TEST(BuildFlags, TranslatesNvccsSpellings) {
  const std::vector<std::pair<std::string, Strings>> cases{
      {"-Ia,../c --include-path=d -I e", {"-I/b/a", "-I/c", "-I/b/d", "-I/b/e"}},
      {R"(-isystem="/s t" -isystem /u)", {"-isystem", "/s t", "-isystem", "/u"}},
      {"-DA,B=2 --define-macro C -UD", {"-DA", "-DB=2", "-DC", "-UD"}},
      {R"('-DPAIR=1\,2' '-DTEXT="a,b"')", {"-DPAIR=1,2", "-DTEXT=\"a,b\""}},
      {"-Xcompiler=-Wall,-DX=1 -Xcompiler '-fPIC -DY'", {"-DX=1", "-DY"}},
      {"-Xcompiler -D -Xcompiler X -Xcompiler /DY", {"-DX", "-DY"}},
      {R"(-Wp,-DA,-D,B=1 -Xcompiler=-Wp,-UC -Xcompiler '-DP=1\,2')",
       {"-DA", "-DB=1", "-UC", "-DP=1,2"}},
      {"@CMakeFiles/a.dir/a.cu.o.modmap -DA", {"-DA"}},
      {"--pre-include pch.h --std c++20", {"-include", "pch.h", "-std=c++20"}},
      {"-rdc=true -MD -MT -Dx.o -o a.o -c a.cu -Xptxas -O3 -std=c11 -include-pch p", {}},
  };
  for (const auto &[arguments, expected] : cases)
    EXPECT_EQ(translated("/cuda/bin/nvcc " + arguments).flags, expected) << arguments;
  EXPECT_THAT(translated("g++ -DPAIR=1,2").flags, ElementsAre("-DPAIR=1,2"));
}

TEST(BuildFlags, ACommandIsSplitAsAShellWould) {
  EXPECT_THAT(splitCommand(R"(a\ b	"c\,\"\\" 'd\' "" e""f g='' '')"),
              ElementsAre("a b", R"(c\,"\)", R"(d\)", "", "ef", "g=", ""));
}

TEST(BuildFlags, ChoosesTheNewestArchitecture) {
  EXPECT_EQ(translated("nvcc --generate-code=arch=compute_90,code=[compute_90,sm_90] "
                       "-gencode arch=compute_75,code=sm_75")
                .architecture,
            90U);
  EXPECT_EQ(translated("nvcc -arch sm_100a").architecture, 100U);
  EXPECT_EQ(translated("nvcc -arch=native").architecture, std::nullopt);
}

TEST(BuildFlags, NoticesTheLanguageAndTheDefaultStream) {
  const CompilerFlags flags = translated("nvcc -x cu --default-stream per-thread");
  EXPECT_TRUE(flags.compilesCuda && flags.perThreadDefaultStream);
  EXPECT_FALSE(translated("nvcc -x c++").compilesCuda);
}

TEST(BuildFlags, DropsWhateverCouldLoadCode) {
  EXPECT_THAT(translated("clang++ -fplugin=p.so -Xclang -load -Xclang p.so -fpass-plugin=p.so -B. "
                         "--config=c -ccbin ./cc -include -fplugin=p.so -Xcompiler -fplugin=p.so")
                  .flags,
              IsEmpty());
}

TEST(BuildFlags, ExpandsOptionFilesButNotForEver) {
  const Sandbox sandbox;
  sandbox.write("outer.rsp", "-DA\r\n-optf inner.rsp\n");
  sandbox.write("inner.rsp", "-DB");
  sandbox.write("loop.rsp", "@loop.rsp @loop.rsp");
  EXPECT_THAT(translated("nvcc --options-file outer.rsp", sandbox.folder()).flags,
              ElementsAre("-DA", "-DB"));
  EXPECT_THAT(sandbox.lint("-- @loop.rsp").err, HasSubstr("without end"));
  EXPECT_THAT(sandbox.lint("-- @absent.rsp").err, HasSubstr("absent.rsp"));
}

TEST(CompileDatabase, ABrokenOneIsAnErrorThatNamesIt) {
  const Sandbox sandbox;
  sandbox.write("a.cu", cleanKernel);
  for (const std::string &text :
       Strings{"[{", R"([{"directory": ".", "file": "a.cu", "command": "nvcc"},)", "{}",
               "[{\"file\": 1}]", std::string(1 << 20, '[')}) {
    sandbox.write("build/compile_commands.json", text);
    const Outcome outcome = sandbox.lint();
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("error: build/compile_commands.json: "));
  }
  EXPECT_EQ(sandbox.lint("-p none").status, 0);
}

TEST(CompileDatabase, MayHaveOtherKeysAndEscapedCommas) {
  const CompileDatabase database = llvm::cantFail(CompileDatabase::parse(
      R"([{"directory": ".", "file": "a.cu", "target": 1, "command": "nvcc -DP=\"1\\,2\""}])",
      "/b"));
  EXPECT_THAT(llvm::cantFail(database.flagsFor("/b/a.cu")).flags, ElementsAre("-DP=1,2"));
}

TEST(CompileDatabase, ItsCompilerIsNeverRun) {
  const Sandbox sandbox;
  sandbox.write("a.cu", std::string("#if N == 3\n") + faultyKernel + "#endif\n");
  sandbox.write("nvcc", "#!/bin/sh\ntouch ran\n");
  sandbox.write("db/compile_commands.json",
                R"([{"directory": "..", "file": "a.cu", "arguments": ["./nvcc", "-DN=3"]}])");
  const Outcome outcome = sandbox.shell(
      "chmod +x nvcc; cudalint -p db; cudalint a.cu -- ./nvcc -DN=3 -c a.cu; test ! -e ran");
  EXPECT_THAT(outcome.places(), ElementsAre("a.cu:3", "a.cu:3"));
  EXPECT_EQ(outcome.status, 0);
}

TEST(CompileDatabase, NvccsVariablesAddToItsCommands) {
  const Sandbox sandbox;
  sandbox.write("a.cu", std::string("#if N == 3 && M == 1\n") + faultyKernel + "#endif\n");
  sandbox.write("compile_commands.json",
                R"([{"directory": ".", "file": "a.cu", "command": "nvcc -DN=2 -DM=1"}])");
  EXPECT_THAT(sandbox.shell("NVCC_PREPEND_FLAGS=-DM=0 NVCC_APPEND_FLAGS=-DN=3 cudalint").places(),
              ElementsAre("a.cu:3"));
  EXPECT_THAT(sandbox.lint().places(), IsEmpty());
  EXPECT_THAT(sandbox.shell("NVCC_APPEND_FLAGS=-D cudalint").err,
              HasSubstr("NVCC_APPEND_FLAGS: '-D' needs a value"));
  EXPECT_THAT(translated("env NVCC_PREPEND_FLAGS='-DA -DB' ccache nvcc -DC").flags,
              ElementsAre("-DA", "-DB", "-DC"));
}

TEST(CompileDatabase, AHeaderThatNothingIncludesGetsTheNearestFlags) {
  const Sandbox sandbox;
  sandbox.write("lib/a.cuh", std::string("#if N == 3\n") + faultyKernel + "#endif\n");
  sandbox.write("compile_commands.json",
                R"([{"directory": ".", "file": "app/a.cu", "command": "nvcc -DN=2"},
                    {"directory": ".", "file": "lib/b.cu", "command": "nvcc -DN=3"}])");
  EXPECT_THAT(sandbox.lint().places(), ElementsAre("lib/a.cuh:3"));
}

TEST(HiddenCuda, AMacroThatHidesMostOfAFileIsAssumedAndNamed) {
  const Sandbox sandbox;
  sandbox.write("a.cu", std::string("#ifdef GPU\n") + faultyKernel + "#endif\n");
  sandbox.write("gpu.h", "#if defined(GPU)\n#include <cuda_runtime.h>\n#endif\n");
  sandbox.write("b.c", "#include \"gpu.h\"\n#ifdef GPU\nvoid f() { cudaSetDevice(0); }\n#endif\n");
  const Outcome outcome = sandbox.lint();
  EXPECT_THAT(outcome.places(), ElementsAre("a.cu:3", "b.c:3"));
  EXPECT_THAT(outcome.err, HasSubstr("Assumed -DGPU"));
  EXPECT_THAT(sandbox.lint("-- -UGPU").places(), IsEmpty());
}

TEST(HiddenCuda, AMacroWhoseValueHidesTheRuntimeIsAssumedIfOnePasses) {
  const auto placesUnder = [](const std::string &test) {
    const Sandbox sandbox;
    sandbox.write("a.cc",
                  "#if " + test +
                      "\n#include <cuda_runtime.h>\nvoid f() { cudaSetDevice(0); }\n#endif\n");
    return sandbox.lint().places();
  };
  for (const char *test : {"GPU", "GPU == 1", "(GPU > 0)", "defined(GPU) && GPU != 0"})
    EXPECT_THAT(placesUnder(test), ElementsAre("a.cc:3")) << test;
  for (const char *test : {"!GPU && OTHER", "GPU == 2"})
    EXPECT_THAT(placesUnder(test), IsEmpty()) << test;
}

TEST(HiddenCuda, AFileThatNeedsAMacrosValueHasItForItsCallersToo) {
  const Sandbox sandbox;
  sandbox.write("a.cu", R"(#if WITH_GPU
#define THREADS 64
__global__ void spare() {}
#endif
__global__ void fill(int *p) { p[threadIdx.x] = 0; }
void run(int *p) { fill<<<1, THREADS>>>(p); }
)");
  sandbox.write("main.cu", "void run(int *);\n"
                           "int main() { int *p; cudaMalloc(&p, 128); run(p); }\n");
  const Outcome outcome = sandbox.lint("--select unbounded-index");
  EXPECT_THAT(outcome.places(), ElementsAre("a.cu:5"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("compile errors")));
}

TEST(HiddenCuda, ANumberThatChoosesATypeIsAssumedUnlessItIsGiven) {
  const Sandbox sandbox;
  sandbox.write(
      "real.h",
      "#if PRECISION == 1\ntypedef float Real;\n#endif\n"
      "#if PRECISION == 2\ntypedef double Real;\n#endif\n#ifdef EXTRA\nReal extra();\n#endif\n");
  sandbox.write("a.cu", R"(#include "real.h"
__global__ void fill(Real *p) { p[threadIdx.x] = 0; }
int main() { Real *p; cudaMalloc(&p, 64); fill<<<1, 32>>>(p); }
)");
  const Outcome assumed = sandbox.lint("--select unbounded-index");
  EXPECT_THAT(assumed.out, HasSubstr("element 16 of 16"));
  EXPECT_THAT(assumed.err, HasSubstr("Assumed -DPRECISION=1"));
  EXPECT_THAT(sandbox.lint("--select unbounded-index -- -DPRECISION=2").out,
              HasSubstr("element 8 of 8"));
}

TEST(HiddenCuda, AMacroThatHidesOneKernelIsAssumedUnlessTheBuildIsKnown) {
  const Sandbox sandbox;
  sandbox.write("a.cu", std::string(cleanKernel) + "#ifdef DEBUG\n" + faultyKernel + "#endif\n");
  EXPECT_THAT(sandbox.lint().places(), ElementsAre("a.cu:4"));
  EXPECT_THAT(sandbox.lint("-- -UDEBUG").places(), IsEmpty());
  sandbox.write("compile_commands.json", R"([{"directory": ")" + sandbox.folder() +
                                             R"(", "file": "a.cu", "command": "nvcc a.cu"}])");
  const Outcome outcome = sandbox.lint("--coverage");
  EXPECT_THAT(outcome.places(), IsEmpty());
  EXPECT_THAT(outcome.err, HasSubstr("'#ifdef DEBUG' leaves this code out"));
}

class CMakeProject : public testing::TestWithParam<std::string>, protected Sandbox {};

TEST_P(CMakeProject, GivesEachFileItsFlags) {
  if (shell("command -v nvcc").status != 0)
    GTEST_SKIP() << "CMake needs nvcc to configure a CUDA project";
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(demo CUDA)
add_library(demo OBJECT kernel.cu disguised.cpp)
set_source_files_properties(disguised.cpp PROPERTIES LANGUAGE CUDA)
set_target_properties(demo PROPERTIES CUDA_ARCHITECTURES "80;90")
target_include_directories(demo PRIVATE "right one")
target_include_directories(demo SYSTEM PRIVATE system)
target_compile_definitions(demo PRIVATE WIDTH=4)
target_compile_options(demo PRIVATE -Xcompiler=-Wall,-DHOST=1)
)");
  write("right one/pick.h", "#define PICKED 1\n");
  write("wrong one/pick.h", "#define PICKED 0\n");
  write("system/library.h", "#define LIBRARY 1\ninline void noisy() { cudaSetDevice(0); }\n");
  write("kernel.cu", std::string("#include <pick.h>\n#include <library.h>\n"
                                 "#if PICKED && LIBRARY && HOST && WIDTH == 4 && NDEBUG && "
                                 "__CUDA_ARCH__ == 900\n") +
                         faultyKernel + "#endif\n");
  write("disguised.cpp", "int plain() { return 0; }\n");
  const Outcome configured = shell("cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "
                                   "-DCMAKE_BUILD_TYPE=Release -G '" +
                                   GetParam() + "'");
  ASSERT_EQ(configured.status, 0) << configured.err;
  const Outcome outcome = lint("kernel.cu disguised.cpp");
  EXPECT_THAT(outcome.places(), ElementsAre("kernel.cu:5"));
  EXPECT_THAT(outcome.err, HasSubstr("Checked 2 files"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("Assumed -D")));
  EXPECT_THAT(lint("-p none kernel.cu").err, HasSubstr("Assumed -D"));
}

INSTANTIATE_TEST_SUITE_P(Generators, CMakeProject, testing::Values("Ninja", "Unix Makefiles"),
                         [](const auto &each) { return each.index ? "Makefiles" : "Ninja"; });

} // namespace
} // namespace cudalint
