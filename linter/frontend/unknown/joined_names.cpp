#include "frontend/unknown/nesting.h"
#include "frontend/unknown/rewrites.h"

#include <clang/Basic/IdentifierTable.h>
#include <llvm/ADT/Sequence.h>

namespace cudalint {
namespace {

namespace tok = clang::tok;

class Joiner {
public:
  Joiner(const Declaration &code, Rewriting &rewriting)
      : code(code), names(rewriting.names), identifiers(rewriting.identifiers) {}

  Declaration run() {
    for (size_t index = 0; index < code.size();) {
      const size_t next = rewriteAt(index);
      for (; index < next; ++index)
        nesting.see(code, index);
    }
    return std::move(output);
  }

private:
  /// Returns where to go on.
  size_t rewriteAt(size_t index) {
    const clang::Token &token = code[index];
    if (token.isOneOf(tok::kw_using, tok::kw_namespace))
      if (const size_t end = dropImport(index); end > index)
        return end;
    if (token.is(tok::semi))
      noteAlias();
    if (token.is(tok::kw_this) && isLooseMethod) {
      output.add(tok::identifier, token.getLocation(), &identifiers.get("*this"));
      return index + 1;
    }
    if (startsBase(index) && names.isUnknown(code, index))
      return joinBase(index);
    if (isUnknownMemberTemplate(index))
      return join(index, code.templateArguments(index + 1)->end);
    const bool isGlobal =
        token.is(tok::coloncolon) &&
        !code[index - 1].isOneOf(tok::identifier, tok::greater, tok::greatergreater, tok::r_paren);
    if (isGlobal || code.startsName(index))
      if (const size_t end = code.afterQualifiedName(index);
          (end > index + 1 || code[end].is(tok::coloncolon)) && names.isUnknown(code, index) &&
          !isClassKey(code[index - 1]))
        return joinDeclarator(index, end);
    if (code.nameAt(index) && declaresAfter(index) && isUnknownName(index))
      noteObject(index + 1);
    output.add(token);
    return index + 1;
  }

  bool startsBase(size_t index) const {
    const clang::Token &previous = code[index - 1];
    const clang::Token &next = code[code.afterQualifiedName(index)];
    return nesting.isInClassHead() && next.isOneOf(tok::comma, tok::l_brace) &&
           code.nameAt(index) &&
           previous.isOneOf(tok::colon, tok::kw_public, tok::kw_protected, tok::kw_private,
                            tok::kw_virtual);
  }

  /// Clang asks for no placeholder of a base class, but it does of a template's argument.
  size_t joinBase(size_t begin) {
    const clang::SourceLocation location = code[begin].getLocation();
    output.add(tok::identifier, location, &identifiers.get("__cudalint_same"));
    output.add(tok::less, location);
    const size_t end = join(begin, code.afterQualifiedName(begin));
    output.add(tok::greater, location);
    output.add(tok::coloncolon, location);
    output.add(tok::identifier, location, &identifiers.get("type"));
    return end;
  }

  bool declaresAfter(size_t type) const {
    const size_t name = code.afterPointers(type + 1);
    return code.nameAt(name) &&
           code[name + 1].isOneOf(tok::comma, tok::r_paren, tok::equal, tok::semi, tok::l_paren);
  }

  bool isUnknownName(size_t index) const {
    return code.startsName(index) && names.isUnknown(code, index);
  }

  /// `using unknown::Name;` and `namespace alias = unknown;` declare nothing.
  size_t dropImport(size_t keyword) {
    const bool isAlias = code[keyword].is(tok::kw_namespace) && code[keyword + 2].is(tok::equal);
    const size_t start =
        isAlias ? keyword + 3
                : keyword + 1 + code[keyword + 1].isOneOf(tok::kw_namespace, tok::kw_typename);
    const size_t end = code.afterQualifiedName(start);
    if ((code[keyword].is(tok::kw_namespace) && !isAlias) || end == start ||
        code[end].isNot(tok::semi) || !names.isUnknown(code, start))
      return keyword;
    names.forget(code.nameAt(isAlias ? keyword + 1 : end - 1));
    return end;
  }

  /// An unknown type's members are as unknown under its alias.
  void noteAlias() {
    const size_t end = output.size();
    if (output[end - 3].is(tok::kw_typedef) && output.nameAt(end - 1) && isUnknownType(end - 2))
      names.forget(output.nameAt(end - 1));
    if (output[end - 4].is(tok::kw_using) && output.nameAt(end - 3) && isUnknownType(end - 1))
      names.forget(output.nameAt(end - 3));
  }

  bool isUnknownType(size_t written) const {
    return output.nameAt(written) && names.isUnknown(output, written);
  }

  void noteObject(size_t afterType) {
    if (const clang::IdentifierInfo *name = code.nameAt(code.afterPointers(afterType)))
      objects.insert(name);
  }

  /// As in `image.row<float>(y)`, where the parser would take the `<` for a comparison.
  bool isUnknownMemberTemplate(size_t index) const {
    const size_t dot = index - 1 - code[index - 1].is(tok::kw_template);
    if (!code.nameAt(index) || !code[dot].isOneOf(tok::period, tok::arrow) ||
        !objects.contains(code.nameAt(dot - 1)))
      return false;
    const auto arguments = code.templateArguments(index + 1);
    return arguments && code[arguments->end].is(tok::l_paren);
  }

  size_t join(size_t begin, size_t end, const std::string &suffix = "") {
    std::string spelling;
    unsigned surplus = 0;
    for (size_t index = begin; index < end; ++index) {
      if (const auto arguments = code.templateArguments(index)) {
        index = arguments->end - 1;
        surplus = arguments->surplus;
      } else if (const clang::IdentifierInfo *part = code.nameAt(index)) {
        spelling += (spelling.empty() ? "" : "::") + part->getName().str();
      }
    }
    if (output.last().isOneOf(tok::kw_typename, tok::kw_template))
      output.tokens.pop_back();
    output.add(tok::identifier, code[begin].getLocation(), &identifiers.get(spelling + suffix));
    output.tokens.back().setLength(code[begin].getLength());
    for (; surplus > 0; --surplus)
      output.add(tok::greater, code[end - 1].getLocation());
    noteObject(end);
    return end;
  }

  size_t joinDeclarator(size_t begin, size_t end) {
    const bool mayDeclare = !isLooseMethod && nesting.kind() == Nesting::Kind::Namespace &&
                            nesting.isAmongDeclarations() && !nesting.isInMemberInitializers();
    const bool isSpecial =
        code[end].is(tok::coloncolon) && code[end + 1].isOneOf(tok::tilde, tok::kw_operator);
    size_t parameters = isSpecial ? std::min(end + 3, code.size()) : end;
    while (isSpecial && parameters < code.size() && code[parameters].isNot(tok::l_paren))
      ++parameters;
    if (!mayDeclare || code[parameters].isNot(tok::l_paren) || code.last().isNot(tok::r_brace))
      return join(begin, end);
    // Without the class, it is a function with no qualifiers and no member initializers.
    const bool isConstructor =
        code.nameAt(end - 1) && llvm::any_of(llvm::seq(begin, end - 1), [&](size_t part) {
          return code.nameAt(part) == code.nameAt(end - 1);
        });
    if (isConstructor || (isSpecial && code[end + 1].is(tok::tilde)))
      output.add(tok::kw_void, code[begin].getLocation(), &identifiers.get("void"));
    join(begin, end,
         isSpecial ? std::string("::") + code[end + 1].getName() + code[end + 2].getName() : "");
    isLooseMethod = true;
    size_t body = code.afterBrackets(parameters);
    for (size_t index = parameters; index < body;)
      index = rewriteAt(index);
    while (body < code.size() &&
           !(code[body].is(tok::l_brace) && code.afterBrackets(body) == code.size()))
      body = isOpening(code[body]) ? code.afterBrackets(body) : body + 1;
    return body;
  }

  const Declaration &code;
  KnownNames &names;
  clang::IdentifierTable &identifiers;
  Declaration output;
  Nesting nesting;
  llvm::DenseSet<const clang::IdentifierInfo *> objects; ///< Variables of unknown types.
  bool isLooseMethod = false;
};

} // namespace

Declaration joinUnknownNames(const Declaration &code, Rewriting &rewriting) {
  return Joiner(code, rewriting).run();
}

} // namespace cudalint
