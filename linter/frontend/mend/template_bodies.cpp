#include "frontend/mend/template_bodies.h"

#include "frontend/unknown/placeholders.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Sema.h>

namespace cudalint {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;

constexpr unsigned mostRounds = 40;

/// An error's location, then that of each instantiation that led to it.
using Trail = llvm::SmallVector<clang::SourceLocation, 4>;

class ErrorTrails : public clang::DiagnosticConsumer {
public:
  explicit ErrorTrails(clang::Sema &sema)
      : sema(sema), engine(sema.getDiagnostics()), previous(engine.getClient()),
        wasSuppressed(engine.getSuppressAllDiagnostics()) {
    engine.setClient(this, /*ShouldOwnClient=*/false);
    engine.setSuppressAllDiagnostics(false);
  }
  ~ErrorTrails() override {
    engine.setClient(previous, /*ShouldOwnClient=*/false);
    engine.setSuppressAllDiagnostics(wasSuppressed);
  }
  ErrorTrails(const ErrorTrails &) = delete;
  ErrorTrails &operator=(const ErrorTrails &) = delete;

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &diagnostic) override {
    if (level < clang::DiagnosticsEngine::Error ||
        diagnostic.getID() == clang::diag::err_static_assert_failed ||
        diagnostic.getID() == clang::diag::err_static_assert_requirement_failed)
      return;
    Trail &trail = trails.emplace_back(Trail{diagnostic.getLocation()});
    for (const clang::Sema::CodeSynthesisContext &context :
         llvm::reverse(sema.CodeSynthesisContexts))
      trail.push_back(context.PointOfInstantiation);
  }

  std::vector<Trail> trails;

private:
  clang::Sema &sema;
  clang::DiagnosticsEngine &engine;
  clang::DiagnosticConsumer *previous;
  bool wasSuppressed;
};

bool hasBody(const clang::FunctionDecl *instance) {
  return instance->getBody() && !instance->isInvalidDecl();
}

std::vector<Trail> attempt(clang::FunctionDecl *instance, clang::Sema &sema) {
  ErrorTrails errors(sema);
  instance->setInvalidDecl(false);
  instance->setBody(nullptr);
  instance->setWillHaveBody(false);
  sema.InstantiateFunctionDefinition(instance->getLocation(), instance);
  return std::move(errors.trails);
}

bool namesAny(const Stmt *code, const llvm::DenseSet<const clang::Decl *> &declarations) {
  if (const auto *named = llvm::dyn_cast_if_present<clang::DeclRefExpr>(code))
    return declarations.contains(named->getDecl());
  return code && llvm::any_of(code->children(),
                              [&](const Stmt *child) { return namesAny(child, declarations); });
}

/// Changes a template's body for good: an instantiation shares the nodes that it does not change.
class Surgeon {
public:
  Surgeon(Stmt *body, clang::Sema &sema, Placeholders &placeholders)
      : body(body), ast(sema.Context), placeholders(placeholders) {}

  /// False if nothing could be done about them.
  bool operate(llvm::ArrayRef<Trail> errors, bool isOnlyForAliases) {
    const size_t countBefore = cutCount + retyped.size();
    // All are located first, since a cut changes what lies at a location.
    llvm::MapVector<Stmt **, std::pair<Path, clang::SourceLocation>> sites;
    for (const Trail &trail : errors)
      for (const clang::SourceLocation location : trail)
        if (Path path = pathTo(location); !path.empty()) {
          sites.try_emplace(path.back(), path, location);
          break;
        }
    for (auto &[path, location] : llvm::make_second_range(sites)) {
      if (isOnlyForAliases)
        mendDeclaration(*path.back(), location, /*isOnlyForAliases=*/true);
      else
        mend(path, location);
    }
    return cutCount + retyped.size() > countBefore;
  }

  /// Clang fails in silence at each use of an invalid variable. It is made valid if that has not
  /// been tried, and else its uses are cut.
  bool revive(const clang::FunctionDecl *instance) {
    Validity validity;
    noteValidity(instance, validity);
    const size_t countBefore = cutCount + retyped.size();
    llvm::DenseSet<const clang::Decl *> revived;
    reviveIn(body, validity, revived);
    return cutCount + retyped.size() > countBefore;
  }

  /// For any other failure without an error, as in code that uses what failed before.
  bool bisect(llvm::function_ref<bool()> fails) {
    Path leaves;
    collectLeaves(body, leaves);
    const auto failsWithFirst = [&](size_t count) {
      llvm::SmallVector<Stmt *, 64> hidden;
      for (Stmt **slot : llvm::drop_begin(leaves, count))
        hidden.push_back(std::exchange(*slot, nothingAt(*slot)));
      const bool hasFailed = fails();
      for (const auto [slot, original] : llvm::zip(llvm::drop_begin(leaves, count), hidden))
        *slot = original;
      return hasFailed;
    };
    const auto counts = llvm::seq<size_t>(1, leaves.size() + 1);
    const auto first = llvm::partition_point(counts, std::not_fn(failsWithFirst));
    if (first == counts.end())
      return false;
    Path path{leaves[*first - 1]};
    // A control statement's own part is its condition.
    if (auto *branch = dyn_cast<clang::IfStmt>(*path.back()))
      for (Stmt *&child : branch->children())
        if (child == branch->getCond())
          path.push_back(&child);
    mend(path, {});
    return true;
  }

private:
  using Path = llvm::SmallVector<Stmt **, 16>;

  /// Of the latest variable that was made at each place.
  using Validity = llvm::DenseMap<clang::SourceLocation, bool>;

  static void noteValidity(const clang::DeclContext *scope, Validity &validity) {
    for (const clang::Decl *declaration : scope->decls())
      if (const auto *inner = dyn_cast<clang::DeclContext>(declaration))
        noteValidity(inner, validity);
      else if (llvm::isa<clang::VarDecl, clang::BindingDecl>(declaration))
        validity[declaration->getLocation()] = !declaration->isInvalidDecl();
  }

  void reviveIn(Stmt *outer, const Validity &validity,
                llvm::DenseSet<const clang::Decl *> &revived) {
    const auto isInvalid = [&](const clang::Decl *declaration) {
      return (declaration->isInvalidDecl() ||
              !validity.lookup_or(declaration->getLocation(), true)) &&
             !revived.contains(declaration);
    };
    if (auto *group = dyn_cast<clang::DeclStmt>(outer))
      for (clang::Decl *declaration : group->decls())
        if (auto *variable = dyn_cast<clang::VarDecl>(declaration);
            variable && isInvalid(variable) && !llvm::isa<clang::DecompositionDecl>(variable) &&
            !retyped.contains(variable)) {
          // One that may have failed only through another keeps its type for the next attempt.
          if (!namesAny(variable->getInit(), revived)) {
            retyped.insert(variable);
            variable->setConstexpr(false);
            setType(variable, placeholders.erroneousType());
          }
          revived.insert(variable);
        }
    for (Stmt *&child : outer->children()) {
      if (auto *named = llvm::dyn_cast_if_present<clang::DeclRefExpr>(child);
          named && isInvalid(named->getDecl()))
        replace(&child, recovery(named, {}));
      else if (child)
        reviveIn(child, validity, revived);
    }
  }

  bool contains(clang::SourceRange range, clang::SourceLocation location) const {
    return range.isValid() &&
           (location.isInvalid() ||
            ast.getSourceManager().isPointWithin(location, range.getBegin(), range.getEnd()));
  }

  Path pathTo(clang::SourceLocation location) const {
    Path path;
    for (Stmt *outer = location.isValid() && contains(body->getSourceRange(), location) ? body
                                                                                        : nullptr;
         outer;) {
      Stmt *inner = nullptr;
      for (Stmt *&child : outer->children())
        if (!inner && child && contains(child->getSourceRange(), location) &&
            !(llvm::isa<clang::LambdaExpr>(outer) && llvm::isa<Expr>(child))) {
          path.push_back(&child);
          inner = child;
        }
      outer = inner;
    }
    return path;
  }

  /// Each statement of each block, ahead of those that it holds.
  static void collectLeaves(Stmt *outer, Path &leaves) {
    for (Stmt *&child : outer->children()) {
      if (child && llvm::isa<clang::CompoundStmt>(outer) &&
          !llvm::isa<clang::NullStmt, clang::SwitchCase, clang::LabelStmt>(child))
        leaves.push_back(&child);
      if (child)
        collectLeaves(child, leaves);
    }
  }

  Stmt *nothingAt(const Stmt *original) {
    return new (ast) clang::NullStmt(original->getBeginLoc());
  }

  void replace(Stmt **slot, Stmt *replacement) {
    *slot = replacement;
    ++cutCount;
  }

  Expr *recovery(const Expr *original, llvm::ArrayRef<Expr *> parts) {
    return clang::RecoveryExpr::Create(ast, ast.DependentTy, original->getBeginLoc(),
                                       original->getEndLoc(), parts);
  }

  /// Cuts the innermost part that is still whole.
  void mend(Path path, clang::SourceLocation location) {
    for (; !path.empty(); path.pop_back()) {
      Stmt **slot = path.back();
      if (path.size() > 1 && llvm::isa<clang::CallExpr>(*path.end()[-2]) &&
          slot == &*(*path.end()[-2])->child_begin() && isName(*slot))
        continue;
      if (auto *expression = dyn_cast<Expr>(*slot)) {
        if (mendExpression(slot, expression))
          return;
      } else if (mendDeclaration(*slot, location, /*isOnlyForAliases=*/false)) {
        return;
      } else if (!llvm::isa<clang::CompoundStmt, clang::SwitchCase>(*slot)) {
        return replace(slot, nothingAt(*slot));
      }
    }
  }

  static bool isName(const Stmt *callee) {
    return llvm::isa<clang::UnresolvedLookupExpr>(llvm::cast<Expr>(callee)->IgnoreParenImpCasts());
  }

  bool mendExpression(Stmt **slot, Expr *expression) {
    // With an erroneous callee, Clang leaves the call for `Retyper` to resolve.
    if (auto *call = dyn_cast<clang::CallExpr>(expression);
        call && !llvm::isa<clang::CXXOperatorCallExpr>(call) && isName(call->getCallee())) {
      replace(&*call->child_begin(), recovery(call->getCallee(), call->getCallee()));
      return true;
    }
    llvm::SmallVector<Expr *, 4> parts;
    if (!llvm::isa<clang::RecoveryExpr>(expression) && !llvm::isa<clang::LambdaExpr>(expression))
      for (Stmt *child : expression->children())
        if (auto *part = llvm::dyn_cast_if_present<Expr>(child))
          parts.push_back(part);
    if (llvm::isa<clang::RecoveryExpr>(expression) && expression->children().empty())
      return false;
    replace(slot, recovery(expression, parts));
    return true;
  }

  bool mendDeclaration(Stmt *statement, clang::SourceLocation location, bool isOnlyForAliases) {
    auto *group = dyn_cast<clang::DeclStmt>(statement);
    if (!group)
      return false;
    const size_t countBefore = retyped.size();
    for (clang::Decl *declaration : group->decls()) {
      auto *alias = dyn_cast<clang::TypedefNameDecl>(declaration);
      auto *variable = isOnlyForAliases ? nullptr : dyn_cast<clang::VarDecl>(declaration);
      if ((!alias && !variable) || retyped.contains(declaration) ||
          !contains(declaration->getSourceRange(), location))
        continue;
      clang::QualType type =
          alias ? placeholders.typeNamed(alias->getIdentifier()) : placeholders.anyType();
      if (variable && variable->getType()->isPointerType())
        type = ast.getPointerType(type);
      retyped.insert(declaration);
      setType(declaration, type);
    }
    return retyped.size() > countBefore;
  }

  void setType(clang::Decl *declaration, clang::QualType written) {
    clang::TypeSourceInfo *type = ast.getTrivialTypeSourceInfo(written, declaration->getLocation());
    declaration->setInvalidDecl(false);
    if (auto *alias = dyn_cast<clang::TypedefNameDecl>(declaration))
      alias->setTypeSourceInfo(type);
    else
      llvm::cast<clang::VarDecl>(declaration)->setTypeSourceInfo(type);
  }

  Stmt *body;
  clang::ASTContext &ast;
  Placeholders &placeholders;
  size_t cutCount = 0;
  llvm::DenseSet<const clang::Decl *> retyped;
};

} // namespace

bool lacksTemplateBody(const clang::FunctionDecl *instance) {
  if (instance->getBody() || !instance->isTemplateInstantiation() || instance->isDependentContext())
    return false;
  const clang::FunctionDecl *pattern = instance->getTemplateInstantiationPattern();
  return pattern && pattern->getBody() && !pattern->isInvalidDecl() && !pattern->isDefaulted() &&
         instance->getTemplateSpecializationKind() != clang::TSK_ExplicitInstantiationDeclaration;
}

bool instantiateStrictly(clang::FunctionDecl *instance, clang::Sema &sema) {
  return !attempt(instance, sema).empty() || !hasBody(instance);
}

bool instantiateLeniently(clang::FunctionDecl *instance, clang::Sema &sema,
                          Placeholders &placeholders) {
  Surgeon surgeon(instance->getTemplateInstantiationPattern()->getBody(), sema, placeholders);
  const auto fails = [&] {
    attempt(instance, sema);
    return !hasBody(instance);
  };
  for (unsigned round = 0; round < mostRounds; ++round) {
    const std::vector<Trail> errors = attempt(instance, sema);
    // An alias that fails does not stop Clang, but becomes `int`.
    const bool isBuilt = hasBody(instance);
    if (surgeon.operate(errors, /*isOnlyForAliases=*/isBuilt))
      continue;
    if (isBuilt)
      return round > 0 || !errors.empty();
    if (!surgeon.revive(instance) && !surgeon.bisect(fails))
      break;
  }
  instance->setBody(nullptr);
  return true;
}

} // namespace cudalint
