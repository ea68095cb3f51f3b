#include "frontend/unknown/nesting.h"

#include <clang/Basic/IdentifierTable.h>

namespace cudalint {

namespace tok = clang::tok;

void Nesting::see(const Declaration &code, size_t index) {
  const clang::Token &token = code[index];
  hasEnded = false;
  if (isOpening(token)) {
    const Kind opened = kindOpenedAt(code, index);
    hasEnded = opened == Kind::Namespace;
    levels.push_back({opened, opened == Kind::Class ? levels.back().head.className : nullptr});
  } else if (isClosing(token) || token.is(tok::semi)) {
    const bool endsStatement = token.is(tok::semi) || kind() == Kind::Body || levels.size() == 1;
    if (isClosing(token) && levels.size() > 1)
      levels.pop_back();
    if (endsStatement || token.is(tok::r_brace))
      levels.back().head.hasClassKey = false;
    if (endsStatement && !(token.is(tok::r_brace) && levels.back().head.isInitializer)) {
      levels.back().head = {};
      hasEnded = levels.size() == 1;
    }
  } else {
    addToHead(code, index);
  }
}

Nesting::Kind Nesting::kindOpenedAt(const Declaration &code, size_t index) {
  Head &head = levels.back().head;
  const clang::Token &previous = code[index - 1];
  const bool followsName =
      previous.isOneOf(tok::identifier, tok::greater, tok::greatergreater) && head.angles == 0;
  if (code[index].is(tok::l_brace)) {
    if (levels.size() == 1 && (head.isNamespace || previous.is(tok::string_literal)))
      return Kind::Namespace;
    if (head.opensClass())
      return Kind::Class;
    const bool isList = previous.is(tok::equal) || (followsName && !head.hasParameters) ||
                        (followsName && head.hasMemberInitializers);
    return isList && kind() <= Kind::Class ? Kind::Other : Kind::Body;
  }
  if (code[index].is(tok::l_square))
    return Kind::Other;
  const bool followsOperator =
      code[index - 2].is(tok::kw_operator) || code[index - 3].is(tok::kw_operator);
  if (isAmongDeclarations() && !head.hasMemberInitializers && (followsName || followsOperator)) {
    head.hasParameters = true;
    return Kind::Parameters;
  }
  const bool followsCaptures =
      previous.is(tok::r_square) && code[index - 2].isOneOf(tok::l_square, tok::amp, tok::equal);
  return followsCaptures || previous.is(tok::kw_catch) ? Kind::Parameters : Kind::Other;
}

void Nesting::addToHead(const Declaration &code, size_t index) {
  Head &head = levels.back().head;
  const clang::Token &token = code[index];
  const clang::Token &previous = code[index - 1];
  if (previous.is(tok::kw_operator))
    return;
  if (token.is(tok::less) && (kind() <= Kind::Class || head.hasClassKey) && !head.isInitializer)
    ++head.angles;
  else if (token.isOneOf(tok::greater, tok::greatergreater, tok::greatergreatergreater))
    head.angles = std::max(0, head.angles - static_cast<int>(token.getLength()));
  if (head.angles > 0)
    return;
  head.isNamespace |= token.is(tok::kw_namespace);
  head.isInitializer |= token.is(tok::equal);
  // What came before it in parentheses was a macro's.
  if (isClassKey(token) && !head.isInitializer)
    head = {.hasClassKey = true};
  if (token.is(tok::colon) && previous.isOneOf(tok::kw_public, tok::kw_private, tok::kw_protected))
    head = {};
  else if (token.is(tok::colon))
    (head.hasParameters ? head.hasMemberInitializers : head.hasBases) = true;
  if (const clang::IdentifierInfo *name = code.nameAt(index);
      name && !head.hasBases && !name->isStr("final"))
    head.className = name;
}

} // namespace cudalint
