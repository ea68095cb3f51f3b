#include "frontend/recovery/execution_spaces.h"

#include "frontend/compiler/user_code.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Lex/Token.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>

namespace cudalint {
namespace {

namespace tok = clang::tok;

using FunctionsByName = llvm::DenseMap<clang::SourceLocation, const clang::FunctionDecl *>;

void collectFunctions(const clang::Decl *declaration, FunctionsByName &functions) {
  if (const auto *befriended = llvm::dyn_cast<clang::FriendDecl>(declaration))
    declaration = befriended->getFriendDecl();
  if (const auto *generic = llvm::dyn_cast_if_present<clang::TemplateDecl>(declaration))
    declaration = generic->getTemplatedDecl();
  if (const auto *function = llvm::dyn_cast_if_present<clang::FunctionDecl>(declaration))
    functions.try_emplace(function->getLocation(), function);
  if (const auto *context = llvm::dyn_cast_if_present<clang::DeclContext>(declaration))
    for (const clang::Decl *member : context->noload_decls())
      collectFunctions(member, functions);
}

bool isHostDevice(const clang::FunctionDecl &function) {
  return function.hasAttr<clang::CUDAHostAttr>() && function.hasAttr<clang::CUDADeviceAttr>();
}

std::string spacesOf(const clang::FunctionDecl &function) {
  if (isHostDevice(function))
    return "__host__ __device__";
  return function.hasAttr<clang::CUDADeviceAttr>() ? "__device__" : "__host__";
}

/// Two bodies are an overload written for Clang, and nvcc merges nothing with a kernel.
bool isOneFunction(const clang::FunctionDecl &first, const clang::FunctionDecl &second) {
  return !(first.hasBody() && second.hasBody()) && !first.hasAttr<clang::CUDAGlobalAttr>() &&
         !second.hasAttr<clang::CUDAGlobalAttr>();
}

} // namespace

bool SpaceMerges::add(llvm::ArrayRef<ErrorLog::SpaceMismatch> mismatches, const ParsedUnit &unit) {
  if (mismatches.empty())
    return false;
  FunctionsByName functions;
  for (const clang::Decl *declaration : unit.declarations)
    collectFunctions(declaration, functions);

  const clang::SourceManager &sources = unit.sema->getSourceManager();
  const size_t countBefore = declarations.size();
  for (const auto &mismatch : mismatches) {
    const clang::FunctionDecl *later = functions.lookup(mismatch.location);
    const clang::FunctionDecl *earlier = functions.lookup(mismatch.previous);
    if (!later || !earlier || !isOneFunction(*earlier, *later))
      continue;
    const TokenKey previous(sources, mismatch.previous);
    std::optional<Clash> clash;
    if (!isHostDevice(*earlier) && !declarations.contains(previous))
      clash = {later->getQualifiedNameAsString(), previous, spacesOf(*later), spacesOf(*earlier)};
    declarations.try_emplace({sources, mismatch.location}, std::move(clash));
    for (const clang::FunctionDecl *function : {earlier, later})
      for (const clang::FunctionDecl *redeclaration : function->redecls())
        declarations.try_emplace({sources, redeclaration->getLocation()});
  }
  return declarations.size() > countBefore;
}

// The parser acts on a declarator while it holds the `;` or `{` that ends it, so the specifiers
// are forced from the function's name until the token after that one is read.
void SpaceMerger::see(const clang::Token &token, clang::Sema &sema) {
  if (merges.declarations.empty())
    return;
  if (state == State::AfterDeclarator) {
    sema.CUDA().PopForceHostDevice();
    state = State::Idle;
  }
  if (state == State::InDeclarator) {
    depth += static_cast<int>(token.is(tok::l_paren)) - static_cast<int>(token.is(tok::r_paren));
    if (depth <= 0 && token.isOneOf(tok::semi, tok::l_brace))
      state = State::AfterDeclarator;
  }
  const clang::SourceManager &sources = sema.getSourceManager();
  if (!token.isOneOf(tok::identifier, tok::kw_operator, tok::tilde) ||
      !isUserCode(sources, token.getLocation()))
    return;
  TokenKey key(sources, token.getLocation());
  if (!merges.declarations.contains(key))
    return;
  seen.try_emplace(std::move(key), token.getLocation());
  if (state == State::Idle) {
    sema.CUDA().PushForceHostDevice();
    state = State::InDeclarator;
    depth = 0;
  }
}

std::vector<ParsedUnit::SpaceClash> SpaceMerger::clashes() const {
  std::vector<ParsedUnit::SpaceClash> found;
  for (const auto &[key, clash] : merges.declarations)
    if (clash && seen.contains(key) && seen.contains(clash->previous))
      found.push_back({clash->name, seen.at(key), seen.at(clash->previous), clash->spaces,
                       clash->previousSpaces});
  return found;
}

} // namespace cudalint
