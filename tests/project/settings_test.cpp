#include "project/settings/settings_file.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

Settings settingsFor(const std::string &path, const std::string &text) {
  llvm::Expected<SettingsFile> file = parseSettings(text, "/p");
  if (file)
    return file->settingsFor(path);
  ADD_FAILURE() << llvm::toString(file.takeError());
  return {};
}

TEST(Settings, ReadsEveryKey) {
  const Settings settings = settingsFor("/p/a.cu", R"(
strict: true
architecture: sm_90a
pageable-access: true
per-thread-default-stream: yes
cuda-path: none
include-paths: [inc, /abs]
defines: N=4
limits: {seconds: 5, megabytes: 6}
rules:
  device-assert: off
  large-local-array: {bytes: 64}
  pointer-naming: {level: error, host-pattern: _h$, device-pattern: _d$}
)");
  const Options &options = settings.options;
  EXPECT_TRUE(options.strict && options.pageableAccess && options.perThreadDefaultStream);
  EXPECT_EQ(options.architecture, 90U);
  EXPECT_EQ(options.localArrayBytes, 64U);
  EXPECT_EQ(options.hostPointerPattern + options.devicePointerPattern, "_h$_d$");
  EXPECT_EQ(settings.cudaPath, "none");
  EXPECT_THAT(settings.flags, ElementsAre("-I/p/inc", "-I/abs", "-DN=4"));
  EXPECT_EQ(std::pair(settings.limits.seconds, settings.limits.megabytes), std::pair(5U, 6U));
  EXPECT_EQ(settings.levelOf(*findRule("device-assert")), Level::Off);
  EXPECT_EQ(settings.levelOf(*findRule("large-local-array")), Level::On);
  EXPECT_EQ(settings.levelOf(*findRule("pointer-naming")), Level::Error);
}

TEST(Settings, OverridesApplyInOrderWhereverTheyStand) {
  const std::string text = R"(
overrides:
  - {paths: [tests/], architecture: 70, defines: [TESTING]}
  - {paths: [new_*.cu], architecture: 9.0}
architecture: 75
defines: [GPU]
)";
  EXPECT_EQ(settingsFor("/p/a.cu", text).options.architecture, 75U);
  EXPECT_EQ(settingsFor("/p/tests/a.cu", text).options.architecture, 70U);
  EXPECT_EQ(settingsFor("/p/tests/new_a.cu", text).options.architecture, 90U);
  EXPECT_THAT(settingsFor("/p/tests/a.cu", text).flags, ElementsAre("-DGPU", "-DTESTING"));
}

TEST(Settings, AMistakeGetsItsPlaceAndCause) {
  const auto pattern = [](const std::string &text) {
    return "rules: {pointer-naming: {host-pattern: '" + text + "'}}";
  };
  EXPECT_EQ(llvm::toString(parseSettings(pattern("^[a-z]{1,8}_h{2}$"), "/p").takeError()), "");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\nexlude: []", "2:1: unknown key 'exlude'; did you mean 'exclude'?"},
      {"rules:\n  device-asert: off", "2:3: unknown rule 'device-asert'; did you mean 'device-as"},
      {"rules: {device-assert: warn}", "did you mean 'warning'?"},
      {"rules: {device-assert: {bytes: 1}}", "unknown key 'bytes'"},
      {"rules: {large-local-array: {bytes: -1}}", "expected a positive whole number"},
      {"rules: {pointer-naming: {host-pattern: (}}", "is not a regular expression"},
      {"rules: [device-assert]", "expected keys with values"},
      {"strict: perhaps", "1:9: expected true or false"},
      {"strict:\n\ndefines: []", "1:1: 'strict' needs a value"},
      {"strict: true\nstrict: false", "2:1: 'strict' is given twice"},
      {"architecture: volta", "is not a GPU architecture"},
      {"defines: {A: 1}", "expected a list"},
      {"overrides: [{strict: true}]", "needs 'paths'"},
      {"overrides: [{paths: a, exclude: b}]", "unknown key 'exclude'"},
      {"defines: [a", "end of sequence"},
      {"defines: " + std::string(100000, '['), "nested too deeply"},
      {"rules:\n\tdevice-assert: off", "indent with spaces"},
      {pattern("(((a{255}){255}){0,255}){255}"), "repeats too much"},
      {pattern("(aa)(\\1\\1)(\\2\\2)"), "has a back-reference"},
      {pattern(std::string(400000, '(')), "is too long"},
  };
  for (const auto &[text, message] : cases)
    EXPECT_THAT(llvm::toString(parseSettings(text, "/p").takeError()), HasSubstr(message));
}

TEST(Settings, AliasesCannotMultiplyWithoutBound) {
  std::string macros;
  std::string repeats;
  for (int count = 0; count < 400; ++count) {
    macros += "A,";
    repeats += "*big,";
  }
  const std::string text =
      "overrides: [&big {paths: a, defines: [" + macros + "]}," + repeats + "]";
  EXPECT_THAT(llvm::toString(parseSettings(text, "/p").takeError()), HasSubstr("more than"));
}

TEST(Settings, TheManualsExampleIsValid) {
  const std::string manual = contentsOf(repositoryPath("docs/settings.md"));
  const std::string example =
      llvm::StringRef(manual).split("```yaml").second.split("```").first.str();
  EXPECT_TRUE(settingsFor("/p/third_party/a.cu", example).isExcluded);
}

TEST(Settings, TheNearestFileGovernsEachSource) {
  const Sandbox sandbox;
  for (const char *name : {"src/a.cu", "vendor/b.cuh", "lenient/c.cu", "lenient/deep/d.cu"})
    sandbox.write(name, faultyKernel);
  sandbox.write("src/user.cu", "#include \"../vendor/b.cuh\"\n");
  sandbox.write(".cudalint.yaml", "exclude: [vendor/]\n");
  sandbox.write("lenient/.cudalint.yaml", "rules: {device-assert: off}\n");
  const Outcome outcome = sandbox.lint();
  EXPECT_THAT(outcome.places(), ElementsAre("src/a.cu:2"));
  EXPECT_THAT(outcome.err, HasSubstr("excluded by the settings: vendor/b.cuh"));

  sandbox.write("lenient/.cudalint.yaml", "rule: {}\n");
  const Outcome broken = sandbox.lint();
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.err, HasSubstr("lenient/.cudalint.yaml:1:1: unknown key 'rule'"));
}

TEST(Settings, ReachTheParser) {
  const Sandbox sandbox;
  sandbox.write("a.cu", "#include <pick.h>\n");
  sandbox.write("one/pick.h", "");
  sandbox.write("two/pick.h",
                std::string("#if N == 4 && __CUDA_ARCH__ == 900\n") + faultyKernel + "#endif\n");
  sandbox.write(".cudalint.yaml", "{include-paths: [two], defines: [N=4], architecture: 90}");
  EXPECT_THAT(sandbox.lint("a.cu").places(), ElementsAre("two/pick.h:3"));
  EXPECT_THAT(sandbox.lint("a.cu -- -DN=5").places(), IsEmpty());
}

} // namespace
} // namespace cudalint
