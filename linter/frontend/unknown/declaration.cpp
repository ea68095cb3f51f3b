#include "frontend/unknown/declaration.h"

#include "frontend/compiler/made_tokens.h"

#include <clang/Basic/IdentifierTable.h>
#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

namespace tok = clang::tok;

unsigned listsClosedBy(const clang::Token &token) {
  return token.is(tok::greater)                 ? 1
         : token.is(tok::greatergreater)        ? 2
         : token.is(tok::greatergreatergreater) ? 3
                                                : 0;
}

} // namespace

const clang::Token &Declaration::operator[](size_t index) const {
  static const clang::Token end = makeToken(tok::eof);
  return index < tokens.size() ? tokens[index] : end;
}

clang::IdentifierInfo *Declaration::nameAt(size_t index) const {
  return (*this)[index].is(tok::identifier) ? tokens[index].getIdentifierInfo() : nullptr;
}

size_t Declaration::afterBrackets(size_t opening) const {
  int depth = 0;
  for (size_t index = opening; index < size(); ++index) {
    depth +=
        static_cast<int>(isOpening(tokens[index])) - static_cast<int>(isClosing(tokens[index]));
    if (depth <= 0)
      return index + 1;
  }
  return size();
}

std::optional<Declaration::TemplateArguments> Declaration::templateArguments(size_t opening) const {
  constexpr size_t longest = 2000;
  if ((*this)[opening].isNot(tok::less))
    return std::nullopt;
  // Both readings of `a < b && c > d` parse, so the spacing decides.
  const bool isSpaced = tokens[opening].hasLeadingSpace();
  unsigned depth = 1;
  for (size_t index = opening + 1; index < std::min(size(), opening + longest);) {
    const clang::Token &token = tokens[index];
    if (isClosing(token) || token.isOneOf(tok::semi, tok::lesslessless) ||
        (isSpaced && token.isOneOf(tok::ampamp, tok::pipepipe, tok::question, tok::l_brace)))
      break;
    if (listsClosedBy(token) >= depth)
      return (*this)[index + 1].isLiteral()
                 ? std::nullopt
                 : std::optional(TemplateArguments{index + 1, listsClosedBy(token) - depth});
    depth -= listsClosedBy(token);
    if (token.is(tok::less) && (nameAt(index - 1) || isCastKeyword(tokens[index - 1]) ||
                                tokens[index - 1].is(tok::kw_template)))
      ++depth;
    index = isOpening(token) ? afterBrackets(index) : index + 1;
  }
  return std::nullopt;
}

size_t Declaration::afterQualifiedName(size_t start) const {
  size_t end = start;
  for (size_t index = start + (*this)[start].is(tok::coloncolon); nameAt(index);) {
    const std::optional<TemplateArguments> arguments = templateArguments(index + 1);
    end = arguments ? arguments->end : index + 1;
    if ((*this)[end].isNot(tok::coloncolon) || (arguments && arguments->surplus > 0))
      break;
    index = end + 1 + (*this)[end + 1].is(tok::kw_template);
  }
  return end;
}

size_t Declaration::afterSpecifiers(size_t start) const {
  while (true) {
    const clang::Token &token = (*this)[start];
    if (token.isOneOf(tok::kw___attribute, tok::kw_alignas, tok::kw___declspec))
      start = afterBrackets(start + 1);
    else if (token.is(tok::l_square) && (*this)[start + 1].is(tok::l_square))
      start = afterBrackets(start);
    else if (token.isOneOf(tok::kw_const, tok::kw_volatile, tok::kw_restrict, tok::kw_static,
                           tok::kw_inline, tok::kw_extern, tok::kw_constexpr, tok::kw_virtual,
                           tok::kw_explicit, tok::kw_friend, tok::kw_mutable, tok::kw_register,
                           tok::kw_thread_local))
      ++start;
    else
      return start;
  }
}

size_t Declaration::afterPointers(size_t start) const {
  while ((*this)[start = afterSpecifiers(start)].isOneOf(tok::star, tok::amp, tok::ampamp))
    ++start;
  return start;
}

bool Declaration::startsName(size_t index) const {
  return nameAt(index) &&
         !(*this)[index - 1].isOneOf(tok::period, tok::arrow, tok::coloncolon, tok::kw_template);
}

void Declaration::add(tok::TokenKind kind, clang::SourceLocation location,
                      clang::IdentifierInfo *name) {
  tokens.emplace_back(makeToken(kind, location, name)).setLength(1);
}

void Declaration::add(const Declaration &source, size_t begin, size_t end) {
  llvm::append_range(tokens, llvm::ArrayRef(source.tokens).take_front(end).drop_front(begin));
}

bool isTypeKeyword(const clang::Token &token) {
  return token.isOneOf(tok::kw_void, tok::kw_bool, tok::kw_char, tok::kw_short, tok::kw_int,
                       tok::kw_long, tok::kw_signed, tok::kw_unsigned, tok::kw_float,
                       tok::kw_double, tok::kw_auto, tok::kw_decltype);
}

bool isClassKey(const clang::Token &token) {
  return token.isOneOf(tok::kw_class, tok::kw_struct, tok::kw_union, tok::kw_enum);
}

bool isStatementKeyword(const clang::Token &token) {
  return token.isOneOf(tok::kw_if, tok::kw_for, tok::kw_while, tok::kw_do, tok::kw_switch,
                       tok::kw_return, tok::kw_break, tok::kw_continue, tok::kw_try, tok::kw_using,
                       tok::kw_typedef, tok::kw_static_assert);
}

bool isCastKeyword(const clang::Token &token) {
  return token.isOneOf(tok::kw_static_cast, tok::kw_reinterpret_cast, tok::kw_const_cast,
                       tok::kw_dynamic_cast);
}

bool isOpening(const clang::Token &token) {
  return token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace);
}

bool isClosing(const clang::Token &token) {
  return token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
}

bool looksLikeMacro(llvm::StringRef name) {
  return name.starts_with("__") || (name.size() > 1 && llvm::none_of(name, llvm::isLower));
}

} // namespace cudalint
