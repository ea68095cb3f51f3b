// What a user wrote to no effect either works, or gets a warning that leaves the status alone.
#include "support/sandbox.h"

namespace cudalint {
namespace {

class IgnoredInput : public testing::Test, protected Sandbox {
protected:
  void SetUp() override { write("a.cu", cleanKernel); }

  Strings warnings(const std::string &command = "cudalint") const {
    const Outcome outcome = shell(command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    Strings found;
    for (const std::string prefix = "cudalint: warning: "; const auto &line : linesOf(outcome.err))
      if (line.starts_with(prefix))
        found.push_back(line.substr(prefix.size()));
    return found;
  }
};

TEST_F(IgnoredInput, AFileMayStartWithADash) {
  write("-x.cu", std::string("#if N == 3\n") + faultyKernel + "#endif\n");
  write("b.cu", faultyKernel);
  write("compile_commands.json",
        R"([{"directory": ".", "file": "-x.cu", "command": "nvcc -DN=3 ./-x.cu"}])");
  for (const char *arguments : {"-x.cu", "-- -x.cu", "a.cu -x.cu -j1", "-p none -- -DN=3 -x.cu"})
    EXPECT_THAT(lint(arguments).places(), ElementsAre("-x.cu:3")) << arguments;
  EXPECT_EQ(lint("-y.cu").status, 2);
}

TEST_F(IgnoredInput, SettingsUnderAnotherName) {
  EXPECT_THAT(warnings(), IsEmpty());
  write(".cudalint.yml", "strict: true\n");
  write("src/b.cu", cleanKernel);
  EXPECT_THAT(warnings("cd src; cudalint"),
              ElementsAre("../.cudalint.yml: it is not read; settings must be in a file named "
                          ".cudalint.yaml"));
}

TEST_F(IgnoredInput, AnIncludePathThatIsNoFolder) {
  write("include/a.h", "");
  write(".cudalint.yaml", "include-paths: [include, a.cu]\noverrides:\n"
                          "  - {paths: src/, include-paths: inlcude}\n");
  EXPECT_THAT(warnings(),
              ElementsAre(".cudalint.yaml:1: the include path 'a.cu' is not a folder",
                          ".cudalint.yaml:3: the include path 'inlcude' does not exist"));
}

TEST_F(IgnoredInput, ASecondYamlDocument) {
  for (const char *text :
       {"strict: false\r\n---\r\nstrict: true\r\n", "---\n---\nstrict: true\n",
        "strict: false\n...\nstrict: true", "defines: A\n\n--- {strict: true}"}) {
    write(".cudalint.yaml", text);
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr(".yaml:3: this is a second YAML document")));
  }
  write(".cudalint.yaml", "%YAML 1.2\n# Ours.\n---\nstrict: false\n...\n---\n# Nothing more.\n");
  EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(IgnoredInput, ACacheThatCannotBeWritten) {
  const std::string command = "XDG_CACHE_HOME=$PWD/a.cu cudalint";
  EXPECT_THAT(warnings(command),
              ElementsAre(HasSubstr("a.cu/cudalint cannot be written (Not a directory)")));
  EXPECT_THAT(warnings(command + " --no-cache"), IsEmpty());
}

TEST_F(IgnoredInput, ASuppressionOfNoRule) {
  write("b.cu", "// NOLINT(bugprone-*, runtime/int, *-c-arrays, unchecked-*, shared-race)\n"
                "// NOLINT()\n// NOLINTNEXTLINE(out-of-bounds, shared_race)\n");
  EXPECT_THAT(warnings(), ElementsAre("b.cu:3: the comment names an unknown rule 'shared_race'; "
                                      "did you mean 'shared-race'?"));
}

TEST_F(IgnoredInput, ASuppressionOfNoRuleInAPlainHeader) {
  write("plain.h", "// NOLINT(cudalint/shared-race)\n");
  write("b.cu", "#include \"plain.h\"\n");
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("plain.h:1: the comment names an unknown rule")));
}

} // namespace
} // namespace cudalint
