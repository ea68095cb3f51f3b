#include "cli/kernels.h"
#include "report/formats/formats.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

using testing::StartsWith;

/// The assert is the 41st character of line 2, and its 46th byte.
constexpr const char *wideKernel = "#include <assert.h>\n__global__ void k(int *p) {\t/* \u00e9 "
                                   "\U0001F600 \u00e9 */ assert(p[0]); }\n";
constexpr const char *oddName = "100%, \"a\": b\n\033.cu";
/// An error with notes.
constexpr const char *overrun = R"(__global__ void fill(int *a) { a[threadIdx.x] = 1; }
int main() {
  int *a;
  if (cudaMalloc(&a, 40)) return 1;
  fill<<<1, 32>>>(a);
  return cudaGetLastError() || cudaDeviceSynchronize() || cudaFree(a);
}
)";

class Formats : public testing::Test, protected Sandbox {
protected:
  Strings query(const std::string &arguments, const std::string &filter) const {
    const Outcome outcome = lint(arguments + " | jq -rc '" + filter + "'");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return linesOf(outcome.out);
  }

  Strings annotations() const {
    return linesOf(lint("--format github | grep -v '^::notice title=cudalint coverage::'").out);
  }
};

TEST_F(Formats, SarifValidatesAgainstItsSchema) {
  write("clean/a.cu", cleanKernel);
  write("src/overrun.cu", overrun);
  write(std::string("src/") + oddName, wideKernel);
  write("src/fixable.cu", "void f(int *p) { cudaMemset(p, 0, 4); } // NOLINT(shared-race)\n"
                          "#define CHECK(call) if ((call) != cudaSuccess) throw 1\n"
                          "void g(int *p) { CHECK(cudaFree(p)); cudaSetDevice(0); }\n");
  write("src/binary.cu", std::string("\1\1\0\0", 4));
  const Outcome outcome = shell(R"(cudalint clean/ --format sarif >clean.json
    cudalint src --unused-suppressions --format sarif >found.json
    "$REPOSITORY"/scripts/validate-json sarif clean.json found.json)");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(contentsOf(path("found.json")), HasSubstr("\"executionSuccessful\": false"));
  const Outcome broken = shell(R"(sed 's/"startLine"/"line"/' found.json >broken.json
    "$REPOSITORY"/scripts/validate-json sarif broken.json)");
  EXPECT_THAT(broken.err, HasSubstr("broken.json invalid"));
}

TEST_F(Formats, SarifCarriesHelpAndLinksTheNotes) {
  write("a.cu", overrun);
  const Strings parts = query("--format sarif", R"(.runs[0] | .results[0] as $result
    | (.tool.driver.rules[$result.ruleIndex] | .id, (.help.markdown | @json)),
      ($result.message.text | @json),
      [$result.relatedLocations[].physicalLocation.region.startLine])");
  ASSERT_EQ(parts.size(), 4U);
  EXPECT_THAT(parts[1], HasSubstr("# " + parts[0] + "\\n"));
  EXPECT_THAT(parts[1], HasSubstr("```cuda"));
  EXPECT_THAT(parts[2], HasSubstr("'a[threadIdx.x]'"));
  EXPECT_THAT(parts[2], HasSubstr("](1)"));
  EXPECT_THAT(parts[3], HasSubstr("5"));
}

TEST_F(Formats, ColumnsCountCharacters) {
  write("a.cu", wideKernel);
  EXPECT_THAT(lint().out, StartsWith("a.cu:2:46: "));
  EXPECT_THAT(lint("--format github").out, HasSubstr("line=2,col=41,"));
  EXPECT_THAT(query("--format json", ".findings[].column"), ElementsAre("41"));
  EXPECT_THAT(query("--format sarif", ".runs[].results | .. | .startColumn? // empty").at(0), "41");
}

TEST_F(Formats, AnOddNameStaysText) {
  write(oddName, faultyKernel);
  const std::string inJson = R"("100%, \"a\": b\n\u001b.cu")";
  EXPECT_THAT(query("--format json", ".findings[].path | @json"), ElementsAre(inJson));
  EXPECT_THAT(query("--format gitlab", ".[].location.path | @json"), ElementsAre(inJson));
  EXPECT_EQ(query("--format sarif", ".. | .uri? // empty").at(0),
            "100%25%2C%20%22a%22%3A%20b%0A%1B.cu");
  EXPECT_THAT(annotations(),
              ElementsAre(StartsWith("::warning file=100%25%2C \"a\"%3A b%0A<U+001B>.cu,line=2,")));
}

TEST_F(Formats, Latin1BecomesUtf8) {
  write("caf\xE9.cu", faultyKernel);
  EXPECT_THAT(query("--format json", ".findings[].path"), ElementsAre("caf\u00e9.cu"));
}

TEST_F(Formats, GithubPutsErrorsFirstAndGivesATotal) {
  std::string asserts = "#include <assert.h>\n";
  for (const char name : std::string("abcdefghijk"))
    asserts += std::string("__global__ void ") + name + "(int *p) { assert(*p); }\n";
  write("a.cu", asserts);
  write("z.cu", overrun);
  const Strings lines = annotations();
  ASSERT_EQ(lines.size(), 13U);
  EXPECT_THAT(lines.front(), StartsWith("::error file=z.cu,line=1,"));
  EXPECT_THAT(lines.front(), HasSubstr("%0Az.cu:5:3: note: "));
  EXPECT_THAT(lines.back(), StartsWith("::notice title=cudalint::Found 1 error and 11 warnings."));
}

TEST_F(Formats, CiPathsStartAtTheRepository) {
  write("src/a.cu", faultyKernel);
  const std::string inFolder = "git init -q && cd src && cudalint --format ";
  EXPECT_THAT(shell(inFolder + "github").out, HasSubstr("file=src/a.cu,"));
  EXPECT_THAT(shell(inFolder + "gitlab").out, HasSubstr("\"src/a.cu\""));
  EXPECT_THAT(shell(inFolder + "sarif").out, HasSubstr("\"src/a.cu\""));
  EXPECT_THAT(shell(inFolder + "json").out, HasSubstr("\"a.cu\""));
}

TEST_F(Formats, GitlabFingerprintsAreDistinctAndOutliveAMove) {
  const std::string twice = "void f() {\ncudaSetDevice(0);\ncudaSetDevice(0);\n}\n";
  write("a.cu", twice);
  const Strings before = query("--format gitlab", ".[].fingerprint");
  ASSERT_EQ(before.size(), 2U);
  EXPECT_NE(before[0], before[1]);
  write("a.cu", "\n\n" + twice);
  EXPECT_EQ(query("--format gitlab", ".[].fingerprint"), before);
  EXPECT_EQ(
      query("--format gitlab", ".[0] | [.check_name, .severity, .location.lines.begin]").at(0),
      R"(["unchecked-call","minor",4])");
}

TEST_F(Formats, EveryFormatNamesAFileThatWasNotChecked) {
  for (const std::string format : {"github", "gitlab", "json", "sarif"}) {
    const Outcome outcome = lint("absent.cu --format " + format);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.out, HasSubstr("absent.cu")) << format;
  }
}

TEST_F(Formats, OutputGoesToAFileBesideTheText) {
  write("a.cu", faultyKernel);
  write("50%/keep", "");
  const Outcome outcome = lint("--format json --output 50%/report.json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.places(), ElementsAre("a.cu:2"));
  EXPECT_EQ(contentsOf(path("50%/report.json")), lint("--format json").out);
  EXPECT_THAT(filesUnder(path("50%")), ElementsAre("keep", "report.json"));
  EXPECT_EQ(shell("umask 027; cudalint --output new >/dev/null; stat -c %a new").out, "640\n");
  const Outcome unwritable = lint("--output absent/report.txt");
  EXPECT_EQ(unwritable.status, 2);
  EXPECT_THAT(unwritable.err, HasSubstr("absent/report.txt was not written: No such file"));
}

TEST_F(Formats, NoUsersTextFormsALinkInSarif) {
  std::string log;
  llvm::raw_string_ostream out(log);
  const Location at{"/p/a.cu", 1, 1, 1, 2};
  const Report report{
      .findings = {{"rule", Severity::Error, at, "'f[1](2)' \\", {{at, "'g[0](1)' \\"}}}}};
  Sources sources([](const std::string &) { return ""; });
  printSarif({report, sources, "/p", "/p", "1", [](llvm::StringRef) { return RuleHelp(); }}, out);
  EXPECT_THAT(log, HasSubstr(R"x("'f[1] (2)' \\\n['g\\[0\\] (1)' \\\\](1)")x"));
}

TEST_F(Formats, NoNameOrSourceLineIsAWorkflowCommandInText) {
  write("::error::a.cu", faultyKernel);
  write(" ::b.cu", "void choose() { cudaSetDevice(0); } // ##[error]\n" + uncheckedProgram);
  const Outcome outcome = lint("--coverage");
  EXPECT_THAT(outcome.places(), ElementsAre("./ ::b.cu:1", "./::error::a.cu:2"));
  for (const std::string &line : linesOf(outcome.out + outcome.err))
    EXPECT_THAT(line, Not(testing::ContainsRegex("^ *::|##\\[")));
}

} // namespace
} // namespace cudalint
