#include "support/sandbox.h"

#include <llvm/ADT/StringRef.h>

#include <map>
#include <set>

namespace cudalint {
namespace {

/// What each part may include besides itself.
const std::map<std::string, std::set<std::string>> allowed{
    {"model", {}},
    {"analysis", {"model"}},
    {"engine", {"analysis", "model"}},
    {"policy", {"engine", "analysis", "model"}},
    {"repro", {"policy", "engine", "analysis", "model"}},
    {"fixes", {"policy", "engine", "analysis", "model"}},
    {"rules", {"fixes", "repro", "policy", "engine", "analysis", "model"}},
    {"frontend", {"clang", "model"}},
    {"report", {"model"}},
    {"project", {"frontend", "rules", "report", "analysis", "model"}},
    {"cli", {"lsp", "project", "rules", "report", "analysis", "model"}},
    {"lsp", {"project", "rules", "report", "analysis", "model"}},
};

Strings forbiddenIncludes(const std::string &part, const std::string &text) {
  Strings forbidden;
  for (const std::string &line : linesOf(text)) {
    llvm::StringRef header = line;
    if (!header.consume_front("#include "))
      continue;
    const std::string target = header.drop_front().split('/').first.str();
    const bool isOurs =
        allowed.contains(target) || target == "clang" || target == "linter" || target == "..";
    if (isOurs && target != part && !allowed.at(part).contains(target))
      forbidden.push_back(header.str());
  }
  return forbidden;
}

TEST(Layers, TheCheckSeesAWrongInclude) {
  EXPECT_THAT(forbiddenIncludes("analysis", "#include \"model/place.h\"\n#include <vector>\n"
                                            "#include \"rules/rule.h\"\n#include <clang/AST.h>\n"),
              ElementsAre("\"rules/rule.h\"", "<clang/AST.h>"));
}

TEST(Layers, IncludesPointOneWay) {
  for (const std::string &file : filesUnder(repositoryPath("linter"))) {
    const std::string part = file.substr(0, file.find('/'));
    ASSERT_TRUE(allowed.contains(part)) << "linter/" << file << " is in no known part";
    // Behind `Tokens` is Clang's lexer, which needs no compiler.
    if (!file.starts_with("frontend/headers/") && file != "model/tokens.cpp") {
      EXPECT_THAT(forbiddenIncludes(part, contentsOf(repositoryPath("linter/" + file))), IsEmpty())
          << "linter/" << file;
    }
  }
  for (const std::string &file : filesUnder(repositoryPath("rules")))
    EXPECT_THAT(forbiddenIncludes("rules", contentsOf(repositoryPath("rules/" + file))), IsEmpty())
        << "rules/" << file;
}

TEST(Layers, NoRuleSearchesOrChoosesALevel) {
  for (const std::string &file : filesUnder(repositoryPath("rules")))
    if (file != "check.cpp")
      for (const char *word :
           {"Engine", "Scenario", "Solver", "Severity", "Circumstance", "OnHavoc"})
        EXPECT_THAT(contentsOf(repositoryPath("rules/" + file)), Not(HasSubstr(word))) << file;
}

} // namespace
} // namespace cudalint
