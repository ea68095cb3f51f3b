#include "report/suppression.h"

#include "model/tokens.h"
#include "report/counted.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <fnmatch.h>

#include <map>

namespace cudalint {
namespace {

constexpr llvm::StringLiteral keyword = suppressionKeyword;

/// `text` follows the keyword. With no list every rule is meant; an unclosed list names none.
std::vector<std::string> listedRules(llvm::StringRef text) {
  if (!text.consume_front("("))
    return {"*"};
  const size_t end = text.find_first_of("()");
  if (!text.substr(end).starts_with(")"))
    return {};
  std::vector<std::string> rules;
  for (const llvm::StringRef rule : llvm::split(text.take_front(end), ','))
    rules.push_back(rule.trim().str());
  llvm::sort(rules);
  return rules;
}

class SuppressionReader {
public:
  explicit SuppressionReader(llvm::StringRef text) : counted(text.begin()), lineStart(counted) {}

  void readComment(llvm::StringRef comment) {
    for (size_t at = comment.find(keyword); at < comment.size(); at = comment.find(keyword, at + 1))
      if (at == 0 || !llvm::isAlnum(comment[at - 1]))
        readMark(comment.substr(at + keyword.size()));
  }

  std::vector<Suppression> found;

private:
  void readMark(llvm::StringRef text) {
    const llvm::StringRef passed(counted, text.begin() - counted);
    if (const size_t lineEnds = passed.count('\n')) {
      line += lineEnds;
      lineStart = counted + passed.rfind('\n') + 1;
    }
    counted = text.begin();
    const unsigned column = counted - lineStart - keyword.size() + 1;
    const llvm::StringRef form = text.take_while(llvm::isAlnum);
    Suppression mark{line, line, listedRules(text.drop_front(form.size())), line, column};
    if (form.empty()) {
      found.push_back(std::move(mark));
    } else if (form == "NEXTLINE") {
      mark.firstLine = mark.lastLine = line + 1;
      found.push_back(std::move(mark));
    } else if (std::vector<Suppression> &begins = openRanges[mark.rules]; form == "BEGIN") {
      begins.push_back(std::move(mark));
    } else if (form == "END" && !begins.empty()) {
      found.emplace_back(std::move(begins.back())).lastLine = line;
      begins.pop_back();
    }
  }

  const char *counted; ///< Where `line` and `lineStart` were last brought up to date.
  const char *lineStart;
  unsigned line = 1;
  std::map<std::vector<std::string>, std::vector<Suppression>> openRanges;
};

} // namespace

bool matchesRule(const std::string &pattern, llvm::StringRef rule) {
  return fnmatch(pattern.c_str(), rule.str().c_str(), 0) == 0;
}

bool Suppression::covers(llvm::StringRef rule, unsigned line) const {
  return firstLine <= line && line <= lastLine &&
         llvm::any_of(rules,
                      [&](const std::string &pattern) { return matchesRule(pattern, rule); });
}

std::vector<Suppression> findSuppressions(llvm::StringRef text) {
  if (!text.contains(keyword))
    return {};
  SuppressionReader reader(text);
  Tokens tokens(text);
  while (const Token token = tokens.next())
    if (token.kind == Token::Kind::Comment)
      reader.readComment(token.text);
  return std::move(reader.found);
}

} // namespace cudalint
