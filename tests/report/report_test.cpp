#include "report/formats/text_format.h"
#include "report/printable.h"
#include "report/statistics.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

Finding at(unsigned line, unsigned column = 1, unsigned endColumn = 2) {
  return {"some-rule", Severity::Warning, {"/p/a.cu", line, column, line, endColumn}, "bad", {}};
}

std::string printed(const std::string &source, std::vector<Finding> findings, bool fold = true) {
  Sources sources([&](const std::string &) { return source; });
  std::string text;
  llvm::raw_string_ostream out(text);
  printText({.findings = std::move(findings)}, sources,
            {.currentFolder = "/p", .folding = fold ? Folding::ByFile : Folding::None}, out);
  return text;
}

TEST(TextFormat, LooksLikeClang) {
  Finding finding = at(2, 3, 7);
  finding.severity = Severity::Error;
  finding.notes = {{{"/p/lib/b.cuh", 9, 4}, "from here"}};
  EXPECT_EQ(printed("\r\n  a[i] = 0;\r\n", {finding}), "a.cu:2:3: error: bad [some-rule]\n"
                                                       "    2 |   a[i] = 0;\n"
                                                       "      |   ^~~~\n"
                                                       "lib/b.cuh:9:4: note: from here\n");
}

TEST(TextFormat, TheCaretFollowsTabsAndWideLetters) {
  EXPECT_THAT(linesOf(printed("\t/*\u4e16*/ab", {at(1, 9, 11)})),
              ElementsAre(testing::_, "    1 |         /*\u4e16*/ab", "      |               ^~"));
}

TEST(TextFormat, ShowsOnlyAWindowOfAVeryLongLine) {
  const Strings lines =
      linesOf(printed(std::string(5000, 'x') + "!" + std::string(5000, 'x'), {at(1, 5001, 5002)}));
  EXPECT_LT(lines.at(1).size(), 300U);
  EXPECT_EQ(lines.at(1).find('!'), lines.at(2).find('^'));
}

TEST(TextFormat, FoldsWarningsButNeverErrors) {
  std::vector findings{at(1), at(2), at(3), at(4), at(5), at(6)};
  findings[4].severity = Severity::Error;
  const Outcome folded{.out = printed("", findings)};
  EXPECT_THAT(folded.places(), ElementsAre("a.cu:1", "a.cu:2", "a.cu:3", "a.cu:5"));
  EXPECT_THAT(folded.out, HasSubstr("a.cu: note: 2 more some-rule warnings, on lines 4, 6"));
  EXPECT_EQ(Outcome{.out = printed("", findings, /*fold=*/false)}.places().size(), 6U);
}

TEST(TextFormat, UsersTextCannotSteerTheTerminal) {
  Finding finding = at(1);
  finding.location.path = "/p/a\nb.cu";
  finding.message = "\033[2J";
  EXPECT_THAT(linesOf(printed("x\a\xE9\xE2\x80\xA8", {finding})),
              ElementsAre("a<U+000A>b.cu:1:1: warning: <U+001B>[2J [some-rule]",
                          "    1 | x<U+0007><E9><U+2028>", testing::_));
}

TEST(DisplayPath, IsRelativeUnlessNothingIsShared) {
  EXPECT_EQ(displayPath("/a/b/c.cu", "/a"), "b/c.cu");
  EXPECT_EQ(displayPath("/a/bb/c.cu", "/a/b"), "../bb/c.cu");
  EXPECT_EQ(displayPath("/x/c.cu", "/a/b"), "/x/c.cu");
  EXPECT_EQ(displayPath("/x/c.cu", "/"), "x/c.cu");
}

bool silences(const std::string &source, const Finding &finding) {
  return Sources([&](const std::string &) { return source; }).suppress(finding);
}

TEST(Suppression, SilencesTheLinesAndRulesThatItNames) {
  const std::vector<std::pair<std::string, bool>> secondLine{
      {"\nx // NOLINT", true},
      {"\nx // NOLINT: why", true},
      {"\nx /* NOLINT(other, some-rule) */", true},
      {"\nx // NOLINT(some-*)", true},
      {"// NOLINTNEXTLINE(some-rule)\r\nx", true},
      {"// NOLINTBEGIN(some-rule)\nx\n// NOLINTEND(some-rule)", true},
      {"// NOLINT\nx", false},
      {"\nx // NOLINT(some)", false},
      {"\nx // NOLINT()", false},
      {"\nx // NOLINT(some-rule", false},
      {"\nx // NOLINTNEXTLINE", false},
      {"\nx // NOLINTED", false},
      {"\nputs(\"// NOLINT\");", false},
      {"R\"(\n// NOLINT)\"", false},
      {"// NOLINTBEGIN\nx", false},
      {"// NOLINTBEGIN(some-rule)\nx\n// NOLINTEND(other)", false},
  };
  for (const auto &[source, isSilenced] : secondLine)
    EXPECT_EQ(silences(source, at(2)), isSilenced) << source;
}

TEST(Suppression, WorksAtANote) {
  Finding finding = at(1);
  finding.notes = {{at(2).location, "here"}};
  EXPECT_TRUE(silences("x\ny // NOLINT(some-rule)", finding));
}

TEST(Statistics, KeepKindsOfMemoryApartAndListTheCommonestFirst) {
  const Coverage coverage{
      .kernels = {{.gaps = {{.reason = "b"}, {.reason = "b"}}}},
      .launches = 3,
      .launchesWithKernel = 2,
      .accesses = {AccessCounts{6, {{"a", 1}, {"b", 3}}}, AccessCounts{}, AccessCounts{40}},
      .hostGaps = {{.reason = "a"}},
      .silences = {{"common", 5}, {"rare", 2}}};
  std::string text;
  llvm::raw_string_ostream out(text);
  printStatistics(coverage, out);
  EXPECT_EQ(text, R"(Launches with a known kernel: 2 of 3
Checked global accesses: 6 of 10 (60.0%)
       3  not checked: b
       1  not checked: a
Checked shared accesses: 0 of 0
Checked local accesses: 40 of 40 (100.0%)
Not understood: 3
       2  b
       1  a
Silences: 7
       5  common
       2  rare
)");
}

} // namespace
} // namespace cudalint
