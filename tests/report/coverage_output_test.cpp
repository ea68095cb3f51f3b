#include "report/coverage_text.h"
#include "report/formats/formats.h"
#include "report/known/known_kernels.h"
#include "support/sandbox.h"

#include <llvm/Support/JSON.h>

namespace cudalint {
namespace {

using enum KernelVerdict;

Gap gapAt(unsigned line, const std::string &reason, const std::string &message = "why") {
  return {{"/p/a.cu", line, 3, line, 7}, reason, message, "cure " + reason};
}

KernelCoverage kernelWith(KernelVerdict verdict, std::vector<Gap> gaps, unsigned line = 1) {
  return {"k", {"/p/a.cu", line, 17, line, 18}, verdict, std::move(gaps)};
}

std::string printed(decltype(&printJson) print, const Report &report) {
  Sources sources([](const std::string &) { return ""; });
  std::string text;
  llvm::raw_string_ostream out(text);
  print({report, sources, "/p", "/p", "1.0.0"}, out);
  return text;
}

TEST(CoverageListing, GivesPlaceReasonAndEachAdviceOnce) {
  std::string text;
  llvm::raw_string_ostream out(text);
  printKernelGaps({kernelWith(Checked, {}),
                   kernelWith(Partly, {gapAt(6, "a"), gapAt(7, "b"), gapAt(8, "a")}, 5)},
                  "/p", out);
  printHostGaps({{{"/p/main.cu", 9}, "c", "no advice"}}, "/p", out);
  EXPECT_EQ(text, R"(a.cu:5: kernel 'k' is partly checked
  a.cu:6: a: why
  a.cu:8: a: why
    help: cure a
  a.cu:7: b: why
    help: cure b
Host code that is not fully checked:
  main.cu:9: c: no advice
)");
}

TEST(CoverageFormats, JsonGivesEachReasonItsPlaceAndAdvice) {
  Report report;
  report.coverage = {.kernels = {kernelWith(Partly, {gapAt(2, "a")})}, .hostGaps = {gapAt(2, "a")}};
  const std::string gaps = R"([{"reason": "a", "path": "a.cu", "line": 2, "column": 3,
    "endLine": 2, "endColumn": 7, "message": "why", "advice": "cure a"}])";
  const std::string expected =
      R"({"version": 1, "findings": [], "failures": [], "contracts": [], "kernels": [
    {"name": "k", "path": "a.cu", "line": 1, "column": 17, "endLine": 1, "endColumn": 18,
     "verdict": "partly", "failsRun": false, "reasons": )" +
      gaps + R"(}], "hostGaps": )" + gaps + "}";
  const std::string text = printed(printJson, report);
  EXPECT_TRUE(llvm::cantFail(llvm::json::parse(text)) ==
              llvm::cantFail(llvm::json::parse(expected)))
      << text;
}

TEST(CoverageFormats, UsersTextStaysText) {
  const std::string odd = "x\n::error::\033[2J\xE9";
  Report report;
  report.coverage.hostGaps = {{{"/p/" + odd, 2}, "a", odd, odd}};
  report.gate.kernels =
      report.coverage.kernels = {{odd, {"/p/" + odd, 1}, Partly, report.coverage.hostGaps}};
  for (const auto print : {printGithub, printGitlab, printJson, printSarif}) {
    const std::string text = printed(print, report);
    EXPECT_THAT(text, HasSubstr("[2J"));
    EXPECT_THAT(text, Not(HasSubstr("\033")));
    EXPECT_THAT(text, Not(HasSubstr("\n::error::")));
    EXPECT_TRUE(llvm::json::isUTF8(text));
  }
}

TEST(CoverageFormats, GithubsNoticeFitsAndSaysThatThereIsMore) {
  Report report;
  for (unsigned line = 1; line < 500; ++line)
    report.coverage.kernels.push_back(kernelWith(Unchecked, {gapAt(line, "a")}, line));
  const std::string text = printed(printGithub, report);
  EXPECT_THAT(linesOf(text), ElementsAre(testing::EndsWith("%0A--coverage lists the rest.")));
  const llvm::StringRef message = llvm::StringRef(text).rsplit("::").second.rtrim();
  EXPECT_LE(message.size() - (2 * message.count("%0A")), 4096U);
}

bool excuses(const KernelCoverage &before, const KernelCoverage &now) {
  std::vector<KernelCoverage> kernels{now};
  return removeKnown(kernels, {identityOf(before, "/p")}, "/p") == 1;
}

TEST(KnownKernels, AreExcusedUnlessWorse) {
  const KernelCoverage before = kernelWith(Partly, {gapAt(2, "a"), gapAt(3, "b")});
  EXPECT_EQ(identityOf(before, "/p").context, "partly a=1 b=1");
  EXPECT_TRUE(excuses(before, kernelWith(Partly, {gapAt(8, "b", "reworded"), gapAt(8, "b")}, 7)));
  EXPECT_FALSE(excuses(before, kernelWith(Partly, {gapAt(2, "a"), gapAt(3, "a")})));
  EXPECT_FALSE(excuses(before, kernelWith(Partly, {gapAt(2, "c")})));
  EXPECT_FALSE(excuses(before, kernelWith(Unchecked, {gapAt(2, "a")})));
  EXPECT_TRUE(excuses(kernelWith(Unchecked, {gapAt(1, "c")}), before));
}

TEST(KnownKernels, OfOverloadsTheWorseOneIsLeft) {
  const KernelCoverage small = kernelWith(Partly, {gapAt(2, "a")}, 1);
  const KernelCoverage large = kernelWith(Partly, {gapAt(6, "a"), gapAt(7, "b")}, 5);
  std::vector<KernelCoverage> kernels{kernelWith(Partly, {gapAt(2, "b")}, 1), large};
  EXPECT_EQ(removeKnown(kernels, {identityOf(large, "/p"), identityOf(small, "/p")}, "/p"), 1U);
  ASSERT_EQ(kernels.size(), 1U);
  EXPECT_EQ(kernels[0].location.line, 1U);
}

} // namespace
} // namespace cudalint
