#include "frontend/unknown/nesting.h"
#include "frontend/unknown/rewrites.h"

#include <clang/Basic/IdentifierTable.h>
#include <llvm/ADT/Sequence.h>

namespace cudalint {
namespace {

namespace tok = clang::tok;

class Tamer {
public:
  Tamer(const Declaration &code, Rewriting &rewriting)
      : code(code), rewriting(rewriting), names(rewriting.names) {}

  Declaration run() {
    rewrite(0, code.size());
    return std::move(output);
  }

private:
  void rewrite(size_t begin, size_t end) {
    while (begin < end)
      begin = rewriteAt(begin);
  }

  void emit(const clang::Token &token) {
    output.add(token);
    nesting.see(output, output.size() - 1);
  }

  void emit(std::initializer_list<tok::TokenKind> kinds, size_t beside) {
    for (const tok::TokenKind kind : kinds) {
      const char *keyword = tok::getKeywordSpelling(kind);
      output.add(kind, code[beside].getLocation(),
                 keyword ? &rewriting.identifiers.get(keyword) : nullptr);
      nesting.see(output, output.size() - 1);
    }
  }

  /// Returns where to go on.
  size_t rewriteAt(size_t index) {
    const clang::IdentifierInfo *name = code.startsName(index) ? code.nameAt(index) : nullptr;
    const bool isCapitals = name && looksLikeMacro(name->getName());
    const bool hasArguments = code[index + 1].is(tok::l_paren);
    if (name && name != nesting.className() && (isCapitals || startsStatement())) {
      const size_t end = hasArguments ? code.afterBrackets(index + 1) : index + 1;
      if (isQualifier(index, end, isCapitals) && !names.isKnown(name))
        return drop(index, end);
      if (hasArguments && startsStatement() && nesting.isAmongDeclarations() &&
          !names.isKnown(name))
        return rewriteAmongDeclarations(index, end);
      if (hasArguments && !nesting.isAmongDeclarations() && !nesting.isInMemberInitializers() &&
          (isCapitals || code[end].is(tok::l_brace)) && names.isUnknown(code, index))
        return rewriteCall(index, end);
    }
    emit(code[index]);
    return index + 1;
  }

  bool startsStatement() const {
    const clang::Token &previous = output.last();
    if (nesting.kind() > Nesting::Kind::Body || nesting.isInMemberInitializers() ||
        nesting.isInClassHead())
      return false;
    return previous.isOneOf(tok::eof, tok::semi, tok::l_brace, tok::r_brace, tok::kw_else) ||
           previous.isAnnotation() || (previous.is(tok::colon) && nesting.isAmongDeclarations());
  }

  size_t drop(size_t index, size_t end) {
    rewriting.droppedMacros.push_back(code[index]);
    return end;
  }

  /// Whether the declaration or statement is whole without the tokens from `index` to `end`.
  bool isQualifier(size_t index, size_t end, bool isCapitals) const {
    const clang::Token &previous = output.last();
    const bool hasArguments = end > index + 1;
    if (hasArguments && startsStatement() && !nesting.isAmongDeclarations())
      return false;
    if (isClassKey(previous))
      return code.nameAt(end) && !code.nameAt(end)->isStr("final") &&
             (hasArguments ||
              code[end + 1].isOneOf(tok::l_brace, tok::colon, tok::identifier, tok::less));
    const size_t next = code.afterSpecifiers(end);
    const clang::Token &token = code[next];
    if (isTypeKeyword(token) || isClassKey(token) || isStatementKeyword(token) ||
        token.isOneOf(tok::kw_template, tok::kw_namespace, tok::kw_typename, tok::kw_public,
                      tok::kw_private, tok::kw_protected, tok::string_literal) ||
        token.isAnnotation())
      return token.isNot(tok::string_literal) || next > end;
    if (!isCapitals)
      return false;
    if (nesting.isAmongDeclarations() &&
        (startsSpecialMember(next) || token.isOneOf(tok::eof, tok::r_brace)))
      return token.isNot(tok::r_brace) || startsStatement();
    // As the first of `LIB_HOST_DEVICE LIB_INLINE int twice(int)`.
    if (const clang::IdentifierInfo *second = code.nameAt(next);
        second && looksLikeMacro(second->getName()) && !names.isKnown(second) &&
        (isTypeKeyword(code[code.afterSpecifiers(next + 1)]) ||
         (code.nameAt(next + 1) && isQualifier(next, next + 1, true))))
      return true;
    if (const size_t afterType = code.afterQualifiedName(next); afterType > next)
      return followsType() ||
             code[code.afterPointers(afterType)].isOneOf(tok::identifier, tok::kw_operator);
    return nesting.isAmongDeclarations() && followsDeclarator() &&
           token.isOneOf(tok::l_brace, tok::semi, tok::equal, tok::colon);
  }

  bool followsType() const {
    return isTypeKeyword(output.last()) ||
           output.last().isOneOf(tok::identifier, tok::star, tok::amp);
  }

  bool followsDeclarator() const {
    const size_t last = output.size() - 1 - output.last().is(tok::kw_const);
    // An attribute ends with two.
    return output[last].is(tok::r_square) ||
           (output[last].is(tok::r_paren) && output[last - 1].isNot(tok::r_paren));
  }

  /// A constructor, a destructor or a conversion, none of which starts with a type.
  bool startsSpecialMember(size_t start) const {
    if (code[start].is(tok::kw_operator))
      return isTypeKeyword(code[start + 1]) ||
             code[start + 1].isOneOf(tok::identifier, tok::kw_const);
    const size_t end = code.afterQualifiedName(start);
    return code[start].is(tok::tilde) ||
           (end > start && code[end].is(tok::l_paren) &&
            (end > start + 1 ? code.nameAt(start) == code.nameAt(end - 1)
                             : code.nameAt(start) == nesting.className()));
  }

  size_t rewriteAmongDeclarations(size_t index, size_t end) {
    const clang::IdentifierInfo *next = code.nameAt(end);
    if (code[end].is(tok::l_brace)) {
      // As in `TEST(Suite, Case) { ... }`.
      std::string spelling;
      for (size_t part = index; part < end; ++part)
        if (const clang::IdentifierInfo *name = code.nameAt(part))
          spelling += (spelling.empty() ? "" : "_") + name->getName().str();
      clang::Token function = code[index];
      function.setIdentifierInfo(&rewriting.identifiers.get(spelling));
      emit({tok::kw_void}, index);
      emit(function);
      emit({tok::l_paren, tok::r_paren}, end - 1);
    } else if (next && !looksLikeMacro(next->getName()) && code[end + 1].is(tok::l_paren)) {
      emit(code[index]); // It makes the result's type.
    } else {
      drop(index, end);
    }
    return end;
  }

  size_t rewriteCall(size_t index, size_t end) {
    const bool isStatement = startsStatement();
    const bool isLoop = isStatement && code[end].is(tok::l_brace);
    if (isLoop)
      emit({tok::kw_while, tok::l_paren}, index);
    emit(code[index]);
    emit(code[index + 1]);
    for (size_t start = index + 2; start < end - 1;)
      start = rewriteArgument(start, end - 1);
    if (output.last().is(tok::comma))
      emit({tok::kw_false}, end - 1);
    emit(code[end - 1]);
    if (isLoop)
      emit({tok::r_paren}, end - 1);
    else if (isStatement && (code[end].getIdentifierInfo() || code[end].is(tok::r_brace)) &&
             code[end].isNot(tok::kw_else))
      emit({tok::semi}, end - 1);
    return end;
  }

  /// A macro's arguments may be statements, types or operators.
  size_t rewriteArgument(size_t start, size_t closing) {
    size_t end = start;
    bool hasStatements = isStatementKeyword(code[start]) || code[start].is(tok::l_brace);
    while (end < closing && (hasStatements || code[end].isNot(tok::comma))) {
      hasStatements |= code[end].is(tok::semi);
      end = isOpening(code[end]) ? code.afterBrackets(end)
                                 : std::max(end + 1, afterLaunchOrName(end));
    }
    end = std::min(end, closing);
    const auto isSemicolon = [&](size_t index) { return code[index].is(tok::semi); };
    if (hasStatements && llvm::any_of(llvm::seq(start, end), isSemicolon)) {
      emit({tok::l_square, tok::amp, tok::r_square, tok::l_brace}, start);
      rewrite(start, end);
      emit({tok::semi, tok::r_brace}, closing);
    } else if (isExpression(start, end)) {
      rewrite(start, end);
    } else {
      emit({tok::kw_false}, start);
    }
    if (end < closing)
      emit(code[end]);
    return end + 1;
  }

  /// Both may hold commas that end no argument.
  size_t afterLaunchOrName(size_t start) const {
    if (code[start].isNot(tok::lesslessless))
      return code.afterQualifiedName(start);
    while (start < code.size() && code[start].isNot(tok::greatergreatergreater))
      ++start;
    return start;
  }

  bool isExpression(size_t start, size_t end) const {
    if (end == start + 1 && !code[start].isLiteral())
      return code.nameAt(start) ? !names.isType(code.nameAt(start))
                                : code[start].getIdentifierInfo() && !isTypeKeyword(code[start]);
    const bool declares = code.nameAt(start) && code.nameAt(start + 1);
    return end > start && !declares && code[start].isNot(tok::kw_const) &&
           !(isTypeKeyword(code[start]) && code[start + 1].isNot(tok::l_paren));
  }

  const Declaration &code;
  Rewriting &rewriting;
  const KnownNames &names;
  Declaration output;
  Nesting nesting;
};

} // namespace

Declaration tameUnknownMacros(const Declaration &code, Rewriting &rewriting) {
  return Tamer(code, rewriting).run();
}

} // namespace cudalint
