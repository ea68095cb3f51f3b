#include "fixes/statements.h"

#include "model/tokens.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

constexpr unsigned deepestNesting = 200;

class StatementReader {
public:
  explicit StatementReader(Place body) : file(body.file), tokens(body.text()) { advance(); }

  std::vector<Statement> read() {
    statement(/*isBare=*/false, 0);
    if (hasFailed)
      return {};
    return std::move(found);
  }

private:
  uint32_t offsetOf(const char *position) const { return position - file->text.data(); }

  void advance() {
    previous = token.text;
    token = tokens.nextSkippingComments();
    start = token.text.begin();
    while (token.startsLine && token.text == "#") {
      token = tokens.nextSkippingComments();
      const bool belongsToStatement = token.text == "pragma";
      while (!token.startsLine)
        token = tokens.nextSkippingComments();
      if (!belongsToStatement)
        start = token.text.begin();
    }
  }

  bool take(llvm::StringRef text) {
    const bool isThere = token.text == text;
    if (isThere)
      advance();
    return isThere;
  }

  bool isAtOneOf(llvm::StringRef marks) const {
    return token.kind == Token::Kind::Punctuation && marks.contains(token.text.front());
  }

  /// One token, or a pair of brackets with all between them.
  void skipPart() {
    int depth = 0;
    do {
      depth += isAtOneOf("([{") - isAtOneOf(")]}");
      hasFailed |= !token || depth < 0;
      advance();
    } while (depth > 0 && !hasFailed);
  }

  bool skipLabel() {
    if (token.text == "case") {
      while (!hasFailed && !take(":"))
        skipPart();
      return !hasFailed;
    }
    if (!token.isName() || Tokens(tokens).nextSkippingComments().text != ":")
      return false;
    advance();
    return take(":");
  }

  Statement::Kind contents(unsigned depth) {
    using enum Statement::Kind;
    const auto body = [&] { statement(/*isBare=*/true, depth + 1); };
    if (take("{")) {
      while (!hasFailed && !take("}"))
        statement(/*isBare=*/false, depth + 1);
      return Block;
    }
    if (take("if") || take("switch") || take("catch")) {
      take("constexpr");
      skipPart();
      body();
      if (take("else"))
        body();
      return Branch;
    }
    if (take("try")) {
      body();
      return Branch;
    }
    if (take("for") || take("while")) {
      skipPart();
      body();
      return Loop;
    }
    const bool isDo = take("do");
    if (isDo)
      body();
    for (unsigned parts = 1; !hasFailed && !take(";"); ++parts) {
      skipPart();
      // As in `FOR_EACH(i, n) {`.
      if (parts == 2 && previous == ")" && token.text == "{") {
        body();
        return Loop;
      }
    }
    return isDo ? Loop : Simple;
  }

  void statement(bool isBare, unsigned depth) {
    hasFailed |= depth > deepestNesting;
    while (!hasFailed && skipLabel()) {
    }
    if (hasFailed)
      return;
    Statement read{.place = {file, offsetOf(start)}, .isBare = isBare, .holder = open};
    if (!previous.empty())
      read.previous = {file, offsetOf(previous.begin()), offsetOf(previous.end())};
    const size_t number = found.size();
    found.emplace_back();
    const llvm::SaveAndRestore inside(open, std::optional(number));
    read.kind = contents(depth);
    read.place.end = hasFailed ? read.place.begin : offsetOf(previous.end());
    read.isFollowed = isBare && (token.text == "else" || read.previous.text() == "do");
    found[number] = read;
  }

  const SourceFile *file;
  Tokens tokens;
  Token token;
  llvm::StringRef previous;
  const char *start = nullptr; ///< Of the token, or of the pragmas before it.
  std::vector<Statement> found;
  std::optional<size_t> open; ///< The statement that is being read.
  bool hasFailed = false;
};

} // namespace

Statements::Statements(const Function &function) {
  // A constructor's or destructor's body comes after the work on its members.
  const Node &whole = function.body;
  const Place body =
      whole.place || whole.operands.empty() ? whole.place : whole.operands.back().place;
  if (body && body.text().starts_with("{"))
    all = StatementReader(body).read();
}

std::vector<Statement> Statements::around(Place place) const {
  std::vector<Statement> holders;
  const auto next = llvm::partition_point(
      all, [&](const Statement &statement) { return statement.place.begin <= place.begin; });
  if (!place || next == all.begin())
    return holders;
  for (std::optional<size_t> at = next - all.begin() - 1; at; at = all[*at].holder)
    if (all[*at].place.contains(place))
      holders.push_back(all[*at]);
  std::ranges::reverse(holders);
  return holders;
}

std::optional<Statement> Statements::simpleAt(Place place) const {
  const std::vector<Statement> holders = around(place);
  if (holders.empty() || holders.back().kind != Statement::Kind::Simple)
    return std::nullopt;
  return holders.back();
}

std::optional<Statement> Statements::of(Place expression) const {
  const std::optional<Statement> statement = simpleAt(expression);
  if (!statement || statement->place.text().drop_back().rtrim() != expression.text())
    return std::nullopt;
  return statement;
}

} // namespace cudalint
