#include "frontend/unknown/name_roles.h"

#include "frontend/unknown/nesting.h"

#include <clang/Basic/IdentifierTable.h>
#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

namespace tok = clang::tok;

/// As `TILE`, `kTile`, `is_same_v` and `Traits::value` do.
bool looksLikeConstant(llvm::StringRef name) {
  name = name.substr(name.rfind(':') + 1);
  return (name.size() > 2 && looksLikeMacro(name)) || name.ends_with("_v") || name == "value" ||
         (name.size() > 1 && name[0] == 'k' && llvm::isUpper(name[1]));
}

bool isFollowedByDeclarator(const Declaration &code, size_t index, const Nesting &nesting) {
  const clang::Token &previous = code[index - 1];
  if (code[code.afterSpecifiers(index + 1)].isOneOf(tok::identifier, tok::kw_operator))
    return true;
  const size_t declarator = code.afterPointers(index + 1);
  const bool startsParameter =
      nesting.kind() == Nesting::Kind::Parameters && previous.isOneOf(tok::l_paren, tok::comma);
  if (declarator == index + 1)
    return startsParameter;
  if (!code[declarator].isOneOf(tok::identifier, tok::kw_operator, tok::l_paren))
    return code[declarator].isOneOf(tok::r_paren, tok::comma, tok::greater, tok::greatergreater,
                                    tok::greatergreatergreater, tok::semi, tok::ellipsis) ||
           startsParameter;
  // No product is a statement, or is assigned to.
  return startsParameter || nesting.isAmongDeclarations() || code[declarator + 1].is(tok::equal) ||
         (code[index - 2].is(tok::kw_for) && code[declarator + 1].is(tok::colon)) ||
         ((previous.isOneOf(tok::semi, tok::l_brace, tok::r_brace) ||
           (previous.is(tok::r_paren) && code[index - 2].is(tok::r_paren))) &&
          code[declarator + 1].isOneOf(tok::semi, tok::comma, tok::l_square, tok::l_paren));
}

bool followsTypeIntroducer(const Declaration &code, size_t index) {
  const clang::Token &previous = code[index - 1];
  return previous.isOneOf(tok::kw_const, tok::kw_volatile, tok::kw_new, tok::kw_typedef,
                          tok::kw_public, tok::kw_private, tok::kw_protected, tok::kw_virtual,
                          tok::kw_static, tok::kw_friend, tok::kw_operator) ||
         (previous.is(tok::less) && isCastKeyword(code[index - 2])) ||
         (previous.is(tok::equal) &&
          code[index - 3].isOneOf(tok::kw_using, tok::kw_typename, tok::kw_class));
}

} // namespace

void NameRoles::learnFrom(const Declaration &code) {
  Nesting nesting;
  llvm::SmallVector<tok::TokenKind, 16> brackets{tok::eof};
  size_t endOfTemplateArguments = 0;
  for (size_t index = 0; index < code.size(); ++index) {
    const clang::Token &token = code[index];
    if (isOpening(token))
      brackets.push_back(token.getKind());
    else if (isClosing(token) && brackets.size() > 1)
      brackets.pop_back();
    if (token.is(tok::less) && index >= endOfTemplateArguments && code.nameAt(index - 1))
      if (const auto arguments = code.templateArguments(index))
        endOfTemplateArguments = arguments->end;
    const bool isResult = code[index - 1].is(tok::arrow) && code[index + 1].is(tok::l_brace);
    if ((code.startsName(index) || (isResult && code.nameAt(index))) &&
        code[index + 1].isNot(tok::coloncolon)) {
      roles[token.getLocation()] = roleOf(code, index, nesting, index < endOfTemplateArguments);
      noteUse(code, index, brackets.back() == tok::l_square);
    }
    nesting.see(code, index);
  }
}

std::optional<NameRoles::Role> NameRoles::roleAt(clang::SourceLocation location) const {
  const auto found = roles.find(location);
  return found == roles.end() ? std::nullopt : std::optional(found->second);
}

NameRoles::Role NameRoles::roleOf(const Declaration &code, size_t index, const Nesting &nesting,
                                  bool isTemplateArgument) {
  const Name name = code.nameAt(index);
  const clang::Token &previous = code[index - 1];
  const clang::Token &next = code[index + 1];
  if (next.is(tok::l_brace) || followsTypeIntroducer(code, index) || isCast(code, index) ||
      isFollowedByDeclarator(code, index, nesting)) {
    types.insert(name);
    return Role::Type;
  }
  if (next.is(tok::l_paren))
    return types.contains(name) ? Role::Type : Role::Function;
  const bool isWholeArgument =
      isTemplateArgument && previous.isOneOf(tok::less, tok::comma) &&
      next.isOneOf(tok::comma, tok::greater, tok::greatergreater, tok::greatergreatergreater);
  if (!isWholeArgument || (!types.contains(name) && looksLikeConstant(name->getName())))
    return Role::Value;
  // A base class is named again where it is initialized.
  if (nesting.isInClassHead())
    types.insert(name);
  return Role::Type;
}

bool NameRoles::isCast(const Declaration &code, size_t index) const {
  if (code[index - 1].isNot(tok::l_paren) || code[index + 1].isNot(tok::r_paren))
    return false;
  const clang::Token &before = code[index - 2];
  const clang::Token &after = code[index + 2];
  if (before.isOneOf(tok::kw_sizeof, tok::kw_alignof))
    return true;
  if (before.isOneOf(tok::identifier, tok::greater, tok::greatergreatergreater) ||
      (before.getIdentifierInfo() && before.isNot(tok::kw_return)))
    return false;
  return after.isLiteral() || isCastKeyword(after) ||
         after.isOneOf(tok::identifier, tok::l_paren, tok::kw_sizeof, tok::exclaim, tok::tilde) ||
         (after.isOneOf(tok::star, tok::amp, tok::minus) && types.contains(code.nameAt(index)));
}

void NameRoles::noteUse(const Declaration &code, size_t index, bool isInSubscript) {
  const Name name = code.nameAt(index);
  const clang::Token &previous = code[index - 1];
  const clang::Token &next = code[index + 1];
  if (code[index - 2].is(tok::kw_typedef) && code.nameAt(index - 1))
    aliased[name] = code.nameAt(index - 1);
  else if (previous.is(tok::kw_using) && code.nameAt(index + 2) && code[index + 3].is(tok::semi))
    aliased[name] = code.nameAt(index + 2);
  const Name declaredType = code.nameAt(index - 1 - previous.is(tok::kw_const));
  if (declaredType && next.isNot(tok::l_paren) && next.isNot(tok::l_square)) {
    typeOf[name] = declaredType;
  } else if (declaredType || isTypeKeyword(previous) ||
             (previous.is(tok::star) && types.contains(code.nameAt(index - 2)))) {
    typeOf.erase(name);
    return;
  }
  const bool isObject = next.isOneOf(tok::period, tok::arrow, tok::l_paren, tok::l_square);
  const Name initial = next.is(tok::equal) ? code.nameAt(index + 2) : nullptr;
  const bool counts =
      isInSubscript || next.isOneOf(tok::percent, tok::plusplus) || previous.is(tok::percent) ||
      code[index - 2].is(tok::kw_switch) ||
      (declaredType && (code[index - 3].is(tok::kw_template) || next.is(tok::greater))) ||
      (initial &&
       (initial->isStr("threadIdx") || initial->isStr("blockIdx") || initial->isStr("blockDim")));
  if (!isObject && !counts)
    return;
  constexpr int longestChainOfAliases = 4;
  Name type = typeOf.lookup(name);
  for (int step = 0; type && step < longestChainOfAliases; ++step, type = aliased.lookup(type))
    (isObject ? objects : integers).insert(type);
}

} // namespace cudalint
