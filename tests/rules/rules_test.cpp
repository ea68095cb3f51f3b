// What every rule must have: true examples, test data that it matches exactly, and a repro.
#include "rules/rule.h"
#include "support/sandbox.h"

#include <llvm/Support/Regex.h>

#include <map>
#include <set>

namespace cudalint {
namespace {

/// The rules, and whatever else has a folder of test data or a repro and so must be one.
std::set<std::string> ruleIds() {
  std::set<std::string> ids;
  for (const Rule *rule : allRules())
    ids.insert(rule->id.str());
  for (const char *folder : {"testdata", "repros"})
    for (const std::string &file : filesUnder(repositoryPath(folder)))
      if (const size_t slash = file.find('/'); slash != std::string::npos)
        ids.insert(file.substr(0, slash));
  ids.erase("quiet");
  return ids;
}

/// The level that each marked line asks for, by its place.
std::map<std::string, std::string> marksIn(const std::string &folder, const std::string &rule) {
  const llvm::Regex mark("// expect: ([^ ]+) ?(.*)$");
  std::map<std::string, std::string> marks;
  for (const std::string &file : filesUnder(folder)) {
    unsigned number = 0;
    for (const std::string &line : linesOf(contentsOf(folder + "/" + file))) {
      const std::string place = file + ":" + std::to_string(++number);
      if (llvm::SmallVector<llvm::StringRef> parts; mark.match(line, &parts)) {
        EXPECT_EQ(parts[1].str(), rule) << place << " is marked for another rule";
        marks[place] = parts[2].trim().str();
        EXPECT_THAT(marks[place], testing::AnyOf("error", "warning")) << place;
      }
    }
  }
  return marks;
}

/// Lints a copy of one folder of test data. A file that does not compile would prove nothing.
Outcome lintTestData(const std::string &name, const std::string &arguments) {
  const Sandbox sandbox;
  sandbox.write(".cudalint.yaml", "overrides: [{paths: [strict-*], strict: true}]\n");
  const Outcome outcome =
      sandbox.shell("cp -r \"$REPOSITORY\"/testdata/{check.cuh," + name + "} . && cd " + name +
                    " && cudalint --all --verbose " + arguments);
  EXPECT_LT(outcome.status, 2) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("Checked "));
  EXPECT_THAT(outcome.err, Not(HasSubstr("compile errors")));
  return outcome;
}

class EachRule : public testing::TestWithParam<std::string> {
protected:
  void SetUp() override { ASSERT_NE(rule, nullptr) << "there is no rule " << id; }

  const std::string id = GetParam();
  const Rule *rule = findRule(id);
  Sandbox sandbox;
};

TEST_P(EachRule, ReportsItsBadExampleAndNotItsGoodOne) {
  sandbox.write("bad/example.cu", rule->bad.str());
  sandbox.write("good/example.cu", rule->good.str());
  const Outcome bad = sandbox.shell("cd bad && cudalint --verbose --select " + id);
  EXPECT_THAT(bad.places(id), Not(IsEmpty())) << bad.err;
  const Outcome good = sandbox.shell("cd good && cudalint --verbose --select " + id);
  EXPECT_EQ(good.status, 0) << good.out << good.err;
  EXPECT_THAT(good.err, HasSubstr("Checked 1 file"));
  EXPECT_THAT(bad.err + good.err, Not(HasSubstr("compile errors")));
}

TEST_P(EachRule, MatchesItsTestData) {
  const std::map<std::string, std::string> marks = marksIn(repositoryPath("testdata/" + id), id);
  ASSERT_THAT(marks, Not(IsEmpty()));
  const Outcome outcome = lintTestData(id, "--select " + id);
  std::map<std::string, std::string> unmet = marks;
  Strings problems;
  for (const auto &[place, severity, reportedRule] : outcome.findings()) {
    const auto mark = marks.find(place);
    if (mark == marks.end())
      problems.push_back(place + " is not marked");
    else if (unmet.erase(place) == 0)
      problems.push_back(place + " is reported twice");
    else if (mark->second != severity)
      problems.push_back(place + " should be " + mark->second);
  }
  for (const auto &[place, severity] : unmet)
    problems.push_back(place + " was missed");
  for (const std::string &problem : problems)
    ADD_FAILURE() << "testdata/" << id << "/" << problem;
}

TEST_P(EachRule, FlagsItsFaultyReproAndPassesTheFixedOne) {
  sandbox.write(".cudalint.yaml", "rules: {" + id + ": on}\n");
  ASSERT_EQ(sandbox.shell("cp -r \"$REPOSITORY\"/repros/{repro.cuh," + id + "} .").status, 0);
  const Outcome faulty = sandbox.lint(id + "/faulty.cu");
  EXPECT_THAT(faulty.places(id), testing::Contains(HasSubstr("faulty.cu"))) << faulty.err;
  const Outcome fixed = sandbox.lint(id + "/fixed.cu");
  EXPECT_EQ(fixed.status, 0) << fixed.out << fixed.err;
  EXPECT_THAT(sandbox.lint("explain " + id).out, HasSubstr("The faulty program in repros/" + id));
}

INSTANTIATE_TEST_SUITE_P(Rules, EachRule, testing::ValuesIn(ruleIds()), [](const auto &each) {
  std::string name = each.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(Rules, AreQuietOnCorrectPrograms) { EXPECT_EQ(lintTestData("quiet", "").out, ""); }

// The marks above are met with one rule selected, and these messages with all of them.
TEST(Rules, SayWhatTheySaidBefore) {
  const Outcome outcome =
      Sandbox().shell("\"$REPOSITORY\"/scripts/rule-messages cudalint >messages.txt && "
                      "diff -u \"$REPOSITORY\"/testdata/messages.txt messages.txt");
  EXPECT_EQ(outcome.status, 0) << "if the change is meant, run ./dev docs\n"
                               << outcome.out << outcome.err;
}

TEST(Rules, HaveCurrentPages) {
  const Outcome outcome = Sandbox().shell("\"$REPOSITORY\"/scripts/rule-pages cudalint pages && "
                                          "diff -ru \"$REPOSITORY\"/docs/rules pages");
  EXPECT_EQ(outcome.status, 0) << "run ./dev docs\n" << outcome.out << outcome.err;
}

} // namespace
} // namespace cudalint
