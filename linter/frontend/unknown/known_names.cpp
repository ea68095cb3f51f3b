#include "frontend/unknown/known_names.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>

namespace cudalint {
namespace {

namespace tok = clang::tok;

clang::NamespaceDecl *asNamespace(clang::NamedDecl *declaration) {
  if (auto *alias = llvm::dyn_cast_if_present<clang::NamespaceAliasDecl>(declaration))
    return alias->getNamespace();
  return llvm::dyn_cast_if_present<clang::NamespaceDecl>(declaration);
}

bool followsClassKey(const Declaration &code, size_t index) {
  // One attribute or macro may stand between them.
  if (code.nameAt(index - 1))
    return isClassKey(code[index - 2]) && code[index + 1].isOneOf(tok::l_brace, tok::colon);
  const bool isMacro = code[index + 1].is(tok::l_paren) ||
                       (code.nameAt(index + 1) && !code.nameAt(index + 1)->isStr("final"));
  return (isClassKey(code[index - 1]) && !isMacro) ||
         (code[index - 1].is(tok::r_paren) && code[index + 1].is(tok::l_brace) &&
          !looksLikeMacro(code.nameAt(index)->getName()));
}

} // namespace

void KnownNames::learnFrom(const Declaration &code) {
  earlier = std::exchange(latest, {});
  inSight.clear();
  int depth = 0;
  llvm::SmallVector<int, 2> typedefs; // The depth of each that is open.
  for (size_t index = 0; index < code.size(); ++index) {
    const clang::Token &token = code[index];
    depth += static_cast<int>(token.is(tok::l_brace)) - static_cast<int>(token.is(tok::r_brace));
    const bool isInTypedef = !typedefs.empty() && typedefs.back() == depth;
    if (token.is(tok::kw_typedef))
      typedefs.push_back(depth);
    else if (token.is(tok::semi) && isInTypedef)
      typedefs.pop_back();
    else if (token.is(tok::kw_namespace))
      learnNamespace(code, index);
    else if (token.is(tok::identifier))
      learnName(code, index, isInTypedef);
  }
  if (depth < 0 && !open.empty())
    open.pop_back();
  else if (depth > 0 && code[code.size() - 2].is(tok::string_literal))
    open.emplace_back();
}

void KnownNames::learnNamespace(const Declaration &code, size_t keyword) {
  Path path;
  size_t index = keyword + 1;
  for (; code[index].isOneOf(tok::identifier, tok::coloncolon); ++index)
    if (const Name name = code.nameAt(index))
      path.push_back(name);
  if (code[keyword - 1].is(tok::kw_using)) {
    if (!llvm::is_contained(usedPaths, path))
      usedPaths.push_back(path);
    return;
  }
  latest.insert_range(path);
  // An alias in a function is never found from outside it.
  if (code[index].is(tok::equal)) {
    scopes.insert_range(path);
  } else {
    namespaces.insert_range(path);
    open.push_back(path);
  }
}

void KnownNames::learnName(const Declaration &code, size_t index, bool isInTypedef) {
  const clang::Token &previous = code[index - 1];
  const clang::Token &next = code[index + 1];
  const bool isParameter = previous.isOneOf(tok::kw_typename, tok::ellipsis) &&
                           next.isOneOf(tok::comma, tok::greater, tok::equal);
  const bool isAlias = (previous.is(tok::kw_using) && next.is(tok::equal)) ||
                       (isInTypedef && next.isOneOf(tok::semi, tok::l_square));
  const bool isImported = previous.is(tok::coloncolon) && next.is(tok::semi) &&
                          (code[index - 3].is(tok::kw_using) || code[index - 5].is(tok::kw_using));
  const bool isScope = isParameter || isAlias || isImported ||
                       (followsClassKey(code, index) && next.isNot(tok::coloncolon));
  const bool followsType =
      isTypeKeyword(previous) ||
      previous.isOneOf(tok::identifier, tok::star, tok::amp, tok::ampamp, tok::greater,
                       tok::greatergreater, tok::kw_const, tok::kw_restrict, tok::kw_concept);
  if (!isScope && !(followsType && next.isOneOf(tok::l_paren, tok::equal, tok::semi, tok::comma,
                                                tok::r_paren, tok::l_brace, tok::greater)))
    return;
  (isScope ? scopes : others).insert(code.nameAt(index));
  latest.insert(code.nameAt(index));
  if (isScope)
    forgotten.erase(code.nameAt(index));
}

void KnownNames::forget(Name name) {
  scopes.erase(name);
  forgotten.insert(name);
}

clang::NamedDecl *KnownNames::findIn(clang::DeclContext *scope, Name name) const {
  clang::LookupResult found(sema, name, {}, clang::Sema::LookupOrdinaryName);
  found.suppressDiagnostics();
  sema.LookupQualifiedName(found, scope);
  return found.empty() ? nullptr : found.getRepresentativeDecl()->getUnderlyingDecl();
}

clang::NamedDecl *KnownNames::find(Name name) const {
  const auto findInSight = [&](Name wanted) -> clang::NamedDecl * {
    for (clang::DeclContext *scope : llvm::reverse(inSight))
      if (clang::NamedDecl *found = findIn(scope, wanted))
        return found;
    return nullptr;
  };
  if (!inSight.empty())
    return findInSight(name);
  inSight.push_back(sema.Context.getTranslationUnitDecl());
  for (const Path &path : open)
    for (const Name part : path)
      if (clang::NamespaceDecl *inner = asNamespace(findIn(inSight.back(), part)))
        inSight.push_back(inner);
  for (const Path &path : usedPaths) {
    clang::NamespaceDecl *used = nullptr;
    for (const auto [index, part] : llvm::enumerate(path))
      if (index == 0 || used)
        used = asNamespace(used ? findIn(used, part) : findInSight(part));
    if (used)
      inSight.insert(inSight.begin(), used);
  }
  return findInSight(name);
}

bool KnownNames::isType(Name name) const {
  return scopes.contains(name) || llvm::isa_and_present<clang::TypeDecl>(find(name));
}

bool KnownNames::isUnknown(const Declaration &code, size_t start) const {
  const bool isGlobal = code[start].is(tok::coloncolon);
  const Name first = code.nameAt(start += isGlobal ? 1 : 0);
  if (!first || first->getBuiltinID() != 0)
    return false;
  if (forgotten.contains(first))
    return true;
  const bool isScope = code[start + 1].is(tok::coloncolon);
  if ((!isScope && others.contains(first)) ||
      ((scopes.contains(first) || namespaces.contains(first)) &&
       (latest.contains(first) || earlier.contains(first))))
    return false;
  clang::NamedDecl *found =
      isGlobal ? findIn(sema.Context.getTranslationUnitDecl(), first) : find(first);
  // Lookup before a `::` passes over functions and variables.
  if (!found || (isScope && llvm::isa<clang::ValueDecl, clang::FunctionTemplateDecl>(found)))
    return !scopes.contains(first);
  return isScope && lacksMember(found, code, start + 2);
}

bool KnownNames::lacksMember(clang::NamedDecl *outer, const Declaration &code,
                             size_t member) const {
  clang::DeclContext *scope = asNamespace(outer);
  if (const auto *tag = llvm::dyn_cast<clang::TagDecl>(outer);
      tag && sema.getSourceManager().isInSystemHeader(tag->getLocation()))
    scope = tag->getDefinition();
  const Name name = code.nameAt(member);
  if (!scope || !name)
    return false;
  clang::NamedDecl *found = findIn(scope, name);
  if (!found)
    return !earlier.contains(name) &&
           !(latest.contains(name) && code[member + 1].is(tok::l_paren) &&
             code[0].is(tok::kw_template));
  return code[member + 1].is(tok::coloncolon) && lacksMember(found, code, member + 2);
}

} // namespace cudalint
