#include "cli/without_root.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

class BadInput : public testing::Test, protected Sandbox {
protected:
  void SetUp() override { write("faulty.cu", faultyKernel); }

  void expectOnlyThatFileIsLost(const std::string &name, const std::string &cause) {
    const Outcome outcome = lint("faulty.cu " + name);
    EXPECT_EQ(outcome.status, 2) << name;
    EXPECT_THAT(outcome.err, HasSubstr(name + " was not checked: " + cause));
    EXPECT_THAT(outcome.places(), ElementsAre("faulty.cu:2"));
  }

  /// It includes itself 2^60 times.
  void writeEndlessFile() {
    write("bomb.cu", "#if __INCLUDE_LEVEL__ < 60\n#include __FILE__\n#include __FILE__\n#endif\n");
  }
};

TEST_F(BadInput, AFileThatCannotBeReadCostsOnlyItself) {
  shell("mkfifo pipe.cu; ln -s loop.cu loop.cu; truncate -s 40M huge.cu; echo x >notes.txt");
  write("binary.cu", std::string("\177ELF\2\1\0\0\0", 9));
  expectOnlyThatFileIsLost("absent.cu", "No such file");
  expectOnlyThatFileIsLost("pipe.cu", "it is not a regular file");
  expectOnlyThatFileIsLost("loop.cu", "Too many levels");
  expectOnlyThatFileIsLost("huge.cu", "it is larger than the limit of 32 MB");
  expectOnlyThatFileIsLost("binary.cu", "it is a binary file");
  expectOnlyThatFileIsLost("notes.txt", "its name is not that of a CUDA");
  EXPECT_THAT(lint().err, HasSubstr("4 files could not be checked"));
  write("old-mac.cu", "// A comment.\r__global__ void idle() {}\r");
  expectOnlyThatFileIsLost("old-mac.cu", "its lines end in CR alone");
}

TEST_F(BadInput, WhatMayNotBeReadIsNamed) {
  write("secret.cu", faultyKernel);
  write("closed/a.cu", faultyKernel);
  if (shell(withoutRoot("true")).status != 0)
    GTEST_SKIP() << "root can read everything here";
  const Outcome outcome =
      shell("chmod 0 secret.cu closed; trap 'chmod 700 closed' EXIT; " + withoutRoot("cudalint"));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("secret.cu was not checked: Permission denied"));
  EXPECT_THAT(outcome.err, HasSubstr("closed was not checked: Permission denied"));
  EXPECT_THAT(outcome.places(), ElementsAre("faulty.cu:2"));
}

TEST_F(BadInput, APipeOrALoopInPlaceOfAHeaderOrTheSettingsNeverBlocks) {
  write("a.cu", std::string("#include \"pipe.h\"\n#include \"loop.h\"\n") + faultyKernel);
  const Outcome outcome = shell("mkfifo pipe.h .gitignore; ln -s loop.h loop.h; cudalint a.cu");
  EXPECT_THAT(outcome.places(), ElementsAre("a.cu:4"));
  EXPECT_THAT(outcome.err, HasSubstr("2 missing headers"));
  EXPECT_THAT(shell("mkfifo .cudalint.yaml; cudalint a.cu").err,
              HasSubstr(".cudalint.yaml: it is not a regular file"));
}

TEST_F(BadInput, ADeviceAmongTheFlagsIsNeverRead) {
  const Outcome forced = lint("-- -include /dev/zero");
  EXPECT_THAT(forced.places(), ElementsAre("faulty.cu:2"));
  EXPECT_THAT(forced.err, HasSubstr("/dev/zero"));
  const Outcome options = lint("-- @/dev/zero");
  EXPECT_EQ(options.status, 2);
  EXPECT_THAT(options.err, HasSubstr("it is not a regular file"));
}

TEST_F(BadInput, NoPluginOrProgramThatAProjectNamesIsRun) {
  write("plugin.c", "int creat(const char *, unsigned);\n"
                    "__attribute__((constructor)) void load(void) { creat(\"ran\", 0600); }\n");
  write("bin/nvcc", "#!/bin/sh\ntouch ran\n");
  write("more.rsp", "-fpass-plugin=./plugin.so -Xcompiler -fplugin=./plugin.so");
  write("compile_commands.json", R"([{"directory": ".", "file": "faulty.cu", "command":
    "bin/nvcc -ccbin bin/nvcc -Bbin -fplugin=./plugin.so -Xclang -load -Xclang ./plugin.so @more.rsp"}])");
  write(".cudalint.yaml", "defines: ['A -fplugin=./plugin.so']\ninclude-paths: ['@more.rsp']\n");
  ASSERT_EQ(shell("chmod +x bin/nvcc; $(command -v clang-22 cc | head -1) "
                  "-shared -fPIC plugin.c -o plugin.so && "
                  "LD_PRELOAD=./plugin.so env true && rm ran")
                .status,
            0);
  const Outcome outcome = shell("cudalint faulty.cu; test ! -e ran");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.places(), ElementsAre("faulty.cu:2"));
}

TEST_F(BadInput, ACrashInClangCostsOnlyItsFile) {
  write("crash.cu", "#pragma clang __debug crash\n");
  expectOnlyThatFileIsLost("crash.cu", "its worker crashed");
}

TEST_F(BadInput, AMacroBombOrEndlessNestingCostsOnlyItsFile) {
  std::string macros = "#define M0\n";
  for (int level = 1; level <= 40; ++level) {
    const std::string last = " M" + std::to_string(level - 1);
    macros += "#define M" + std::to_string(level) + last + last + "\n";
  }
  write("bomb.cu", macros + "int table[] = {M40};\n");
  expectOnlyThatFileIsLost("bomb.cu", "its macros expand more than 10 million times");
  write("nested.cu", "int x = " + std::string(100000, '(') + "1" + std::string(100000, ')') + ";");
  expectOnlyThatFileIsLost("nested.cu", "its brackets are nested too deeply");
}

TEST_F(BadInput, NestingWithoutBracketsCostsOnlyItsFile) {
  const auto repeated = [](const std::string &text) {
    std::string all;
    for (int count = 0; count < 100000; ++count)
      all += text;
    return all;
  };
  write("ifs.cu", "void f(int *p) {" + repeated("if (p[0]) ") + "p[1] = 0; }");
  expectOnlyThatFileIsLost("ifs.cu", "its statements are nested too deeply");
  write("sum.cu", "int f(int *p) { return " + repeated("p[1] + ") + "1; }");
  expectOnlyThatFileIsLost("sum.cu", "one of its expressions is too long");
  write("tree.cu", "template <int N, class T> struct B { B<N + 1, T *> a; B<N + 1, T **> b; };\n"
                   "B<0, int> root;");
  expectOnlyThatFileIsLost("tree.cu", "its templates are nested too deeply");
}

TEST_F(BadInput, ABinaryOrHugeHeaderFailsItsIncluder) {
  write("table.inc", std::string("\x7f"
                                 "ELF\0\0\0\0",
                                 8));
  write("user.cu", "#include \"table.inc\"\n");
  expectOnlyThatFileIsLost("user.cu",
                           "it includes " + path("table.inc") + ", which is a binary file");
  shell("truncate -s 33M table.inc");
  expectOnlyThatFileIsLost("user.cu", "it includes " + path("table.inc") +
                                          ", which cannot be read: File too large");
}

TEST_F(BadInput, SettingsInLatin1MeanTheSame) {
  write("ä/a.cu", faultyKernel);
  write("b.cu", faultyKernel);
  write(".cudalint.yaml", "exclude: [\xe4/]\n");
  EXPECT_THAT(lint("b.cu ä").places(), ElementsAre("b.cu:2"));
}

TEST_F(BadInput, TheTimeLimitStopsAnEndlessFile) {
  writeEndlessFile();
  write(".cudalint.yaml", "overrides: [{paths: bomb.cu, limits: {seconds: 1}}]");
  expectOnlyThatFileIsLost("bomb.cu", "it passed the time limit of 1 s");
}

TEST_F(BadInput, TheMemoryLimitStopsArgumentsThatDouble) {
  std::string calls = "1,";
  for (int level = 0; level < 40; ++level)
    calls = "TWICE(" + calls + ")";
  write("bomb.cu", "#define TWICE(...) __VA_ARGS__ __VA_ARGS__\nint table[] = {" + calls + "};\n");
  write(".cudalint.yaml", "overrides: [{paths: bomb.cu, limits: {megabytes: 200}}]");
  expectOnlyThatFileIsLost("bomb.cu", "it passed the memory limit of 200 MB");
}

TEST_F(BadInput, NoWorkerOutlivesTheProgram) {
  writeEndlessFile();
  write("main.cu", "void clear(int *);\nint main() { int x[1]; clear(x); }\n");
  write("clear.cu", "#include \"bomb.cu\"\nvoid clear(int *p) { cudaMemset(p, 0, 4); }\n");
  for (const std::string signal : {"INT", "KILL"}) {
    // With job control, a background job does not ignore SIGINT.
    const Outcome outcome = shell(R"sh(set -m; cudalint main.cu & parent=$!
      child_of() { cat /proc/"$1"/task/*/children | tr -d ' ' | grep .; }
      until worker=$(child_of $parent) && neighbour=$(child_of $worker); do
        kill -0 $parent && sleep 0.02 || exit 2
      done
      kill -)sh" + signal + R"sh( $parent; wait $parent
      for _ in {1..100}; do
        grep -qs '^State:.[RSD]' /proc/{$worker,$neighbour}/status || exit 0
        sleep 0.05
      done
      kill $worker $neighbour; exit 1)sh");
    EXPECT_EQ(outcome.status, 0) << signal;
  }
}

TEST_F(BadInput, AClosedOrFullStdoutKeepsTheStatusHonest) {
  EXPECT_EQ(lint(">&-").status, 1);
  EXPECT_EQ(lint("2>&-").status, 1);
  EXPECT_EQ(shell("exec 3> >(true); wait $!; cudalint >&3").status, 1);
  const Outcome full = lint(">/dev/full");
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err, HasSubstr("could not be written"));
}

TEST_F(BadInput, EncodingsAndLineEndsChangeNothing) {
  write("original", "void f() { cudaSetDevice(0); }\nvoid g() { cudaSetDevice(0); } // NOLINT\n");
  write("settings", "rules:\n  unchecked-call: error\n");
  const auto lintAfter = [&](const std::string &filter) {
    return shell("convert() { " + filter + "; }; convert <original >a.cu; " +
                 "convert <settings >.cudalint.yaml; cudalint a.cu")
        .out;
  };
  const std::string expected = lintAfter("cat");
  ASSERT_THAT(expected, HasSubstr("a.cu:1:12: error"));
  for (const char *filter : {"sed 's/$/\\r/'", R"(printf '\xEF\xBB\xBF'; cat)", "head -c -1",
                             "iconv -t UTF-16", "iconv -t UTF-16BE"})
    EXPECT_EQ(lintAfter(filter), expected) << filter;
}

TEST_F(BadInput, AHeaderMayHaveAnotherEncodingAndTabs) {
  write("a.cu", "#include \"kernel.h\"\n");
  write("original", std::string("// caf\u00e9\n") + faultyKernel);
  for (const std::string filter :
       {"iconv -f UTF-8 -t UTF-16", "iconv -f UTF-8 -t LATIN1", "tr ' ' '\\t'"})
    EXPECT_THAT(shell(filter + " <original >kernel.h; cudalint a.cu").places(),
                ElementsAre("kernel.h:3"))
        << filter;
}

TEST_F(BadInput, OddNamesAndLinksAreHandled) {
  write("my folder/\u00e4 %s.cu", std::string(faultyKernel) + "// caf\xE9\n");
  shell("ln -s . loop; ln -s faulty.cu alias.cu");
  const Outcome outcome = lint();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.places(), ElementsAre("faulty.cu:2", "my folder/\u00e4 %s.cu:2"));
}

} // namespace
} // namespace cudalint
