#include "frontend/mend/callees.h"

#include "frontend/unknown/placeholders.h"

#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/Sema/Overload.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/Template.h>
#include <clang/Sema/TemplateDeduction.h>

namespace cudalint {
namespace {

using clang::Expr;
using clang::TemplateArgument;
using llvm::dyn_cast;

constexpr uint64_t madeUpNumber = 4;

/// Collects each `Name` of `typename T::Name`.
class MemberTypes : public clang::DynamicRecursiveASTVisitor {
public:
  bool VisitDependentNameType(clang::DependentNameType *type) override {
    names.insert(type->getIdentifier());
    return true;
  }

  llvm::SetVector<const clang::IdentifierInfo *> names;
};

class Deducer {
public:
  Deducer(clang::FunctionTemplateDecl *generic, clang::Sema &sema, Placeholders &placeholders)
      : generic(generic), parameters(generic->getTemplateParameters()), sema(sema),
        ast(sema.Context), placeholders(placeholders), deduced(parameters->size()) {}

  void takeExplicit(llvm::ArrayRef<clang::TemplateArgumentLoc> arguments) {
    for (const auto [index, argument] : llvm::enumerate(arguments)) {
      if (index >= parameters->size() || parameters->getParam(index)->isParameterPack()) {
        pack.push_back(argument.getArgument());
        continue;
      }
      const TemplateArgument &given = argument.getArgument();
      const bool isType = given.getKind() == TemplateArgument::Type;
      if (!given.isInstantiationDependent() && !(isType && given.getAsType()->containsErrors()) &&
          isType == llvm::isa<clang::TemplateTypeParmDecl>(parameters->getParam(index)))
        deduced[index] = given;
    }
    explicitCount = arguments.size();
  }

  /// Each argument speaks alone, and the first to name a type decides.
  void deduceFrom(llvm::ArrayRef<Expr *> arguments) {
    const clang::FunctionDecl *function = generic->getTemplatedDecl();
    const bool hasExplicitPack = !pack.empty();
    for (const auto [index, argument] : llvm::enumerate(arguments)) {
      if (function->param_empty())
        break;
      const clang::ParmVarDecl *parameter =
          function->getParamDecl(std::min<size_t>(index, function->getNumParams() - 1));
      clang::QualType actual = ast.getSignatureParameterType(argument->getType());
      clang::QualType formal = parameter->getType().getNonReferenceType();
      if (parameter->isParameterPack() && !hasExplicitPack)
        pack.emplace_back(actual);
      if (parameter->isParameterPack() || actual == placeholders.anyType() ||
          actual->isPlaceholderType() || actual->isVoidType())
        continue;
      while (formal->isPointerType() && actual->isPointerType()) {
        formal = formal->getPointeeType();
        actual = actual->getPointeeType();
      }
      deduceFrom(formal.getUnqualifiedType(), actual.getUnqualifiedType());
    }
  }

  Callee finish(clang::QualType everyType) {
    if (explicitCount > parameters->size() && !parameters->hasParameterPack())
      return {};
    Callee result;
    clang::TemplateArgumentListInfo list;
    for (const auto [index, parameter] : llvm::enumerate(*parameters)) {
      if (parameter->isParameterPack()) {
        for (const TemplateArgument &argument : pack)
          add(argument, list);
        break;
      }
      if (index >= explicitCount && areDefaultsLeft(index)) {
        result.hasMadeUpArguments |= !everyType.isNull();
        break;
      }
      if (deduced[index].isNull()) {
        deduced[index] = madeUp(parameter, everyType);
        result.hasMadeUpArguments |=
            !everyType.isNull() || !llvm::isa<clang::TemplateTypeParmDecl>(parameter);
      }
      if (deduced[index].isNull())
        return {};
      add(deduced[index], list);
    }
    clang::sema::TemplateDeductionInfo info(generic->getLocation());
    if (sema.DeduceTemplateArguments(generic, &list, result.function, info) !=
        clang::TemplateDeductionResult::Success)
      return {};
    return result;
  }

private:
  void deduceFrom(clang::QualType formal, clang::QualType actual) {
    llvm::SmallVector<clang::DeducedTemplateArgument, 8> found(parameters->size());
    clang::sema::TemplateDeductionInfo info(generic->getLocation(), parameters->getDepth());
    if (formal->isDependentType() && !formal->containsErrors() &&
        sema.DeduceTemplateArguments(parameters, TemplateArgument(formal), TemplateArgument(actual),
                                     info, found, false) == clang::TemplateDeductionResult::Success)
      for (const auto [known, fresh] : llvm::zip(deduced, found))
        if (known.isNull() && fresh.getKind() != TemplateArgument::Pack)
          known = fresh;
  }

  bool areDefaultsLeft(size_t from) const {
    return from >= parameters->getMinRequiredArguments() &&
           llvm::all_of(llvm::drop_begin(deduced, from), std::mem_fn(&TemplateArgument::isNull));
  }

  TemplateArgument madeUp(const clang::NamedDecl *parameter, clang::QualType everyType) {
    if (llvm::isa<clang::TemplateTypeParmDecl>(parameter))
      return !everyType.isNull()          ? everyType
             : parameter->getIdentifier() ? placeholders.typeNamed(parameter->getIdentifier())
                                          : ast.VoidTy;
    const auto *number = dyn_cast<clang::NonTypeTemplateParmDecl>(parameter);
    if (!number)
      return {};
    if (number->getType()->isPointerType())
      return {ast.NullPtrTy, /*isNullPtr=*/true};
    const clang::QualType type = number->getType()->isDependentType()
                                     ? ast.IntTy
                                     : number->getType().getCanonicalType().getUnqualifiedType();
    if (!type->isIntegralOrEnumerationType())
      return {};
    const uint64_t value = type->isBooleanType() || type->isEnumeralType() ? 0 : madeUpNumber;
    return {ast, ast.MakeIntValue(value, type), type};
  }

  void add(const TemplateArgument &argument, clang::TemplateArgumentListInfo &list) {
    if (argument.getKind() == TemplateArgument::Type && isPlaceholder(argument.getAsType()))
      addMemberTypes(argument.getAsType());
    list.addArgument(sema.getTrivialTemplateArgumentLoc(
        argument, argument.getNonTypeTemplateArgumentType(), generic->getLocation()));
  }

  /// An unknown class has whatever types the template asks of it.
  void addMemberTypes(clang::QualType unknown) {
    if (!sema.isCompleteType(generic->getLocation(), unknown))
      return;
    MemberTypes asked;
    asked.TraverseDecl(generic->getTemplatedDecl());
    clang::CXXRecordDecl *record = unknown->getAsCXXRecordDecl();
    for (const clang::IdentifierInfo *name : asked.names)
      if (record->lookup(name).empty()) {
        auto *alias = clang::TypedefDecl::Create(
            ast, record, {}, {}, name, ast.getTrivialTypeSourceInfo(placeholders.typeNamed(name)));
        alias->setAccess(clang::AS_public);
        record->addDecl(alias);
      }
  }

  clang::FunctionTemplateDecl *generic;
  clang::TemplateParameterList *parameters;
  clang::Sema &sema;
  clang::ASTContext &ast;
  Placeholders &placeholders;
  llvm::SmallVector<TemplateArgument, 8> deduced;
  llvm::SmallVector<TemplateArgument, 8> pack;
  size_t explicitCount = 0;
};

bool takes(const clang::FunctionDecl *function, size_t count) {
  const bool hasPack = !function->param_empty() && function->parameters().back()->isParameterPack();
  return count >= function->getMinRequiredArguments() &&
         (count <= function->getNumParams() || function->isVariadic() || hasPack);
}

int fit(const clang::FunctionDecl *function, llvm::ArrayRef<Expr *> arguments, clang::Sema &sema) {
  int score = 0;
  for (const auto [parameter, argument] : llvm::zip(function->parameters(), arguments)) {
    const clang::QualType type = parameter->getType().getNonReferenceType();
    if (sema.Context.hasCvrSimilarType(type, argument->getType()))
      score += 2;
    else if (!isPlaceholder(argument->getType()) && !argument->getType()->isPlaceholderType() &&
             !argument->getType()->isVoidType())
      score += sema.TryImplicitConversion(argument, type, false, clang::Sema::AllowedExplicit::None,
                                          true, false, false)
                       .isBad()
                   ? 0
                   : 1;
  }
  return score;
}

clang::FunctionDecl *byTheBook(clang::UnresolvedLookupExpr *lookup,
                               llvm::ArrayRef<Expr *> arguments, clang::Sema &sema,
                               Placeholders &placeholders) {
  if (lookup->isTypeDependent() || llvm::any_of(arguments, [&](const Expr *argument) {
        return argument->getType() == placeholders.anyType();
      }))
    return nullptr;
  clang::OverloadCandidateSet candidates(lookup->getNameLoc(),
                                         clang::OverloadCandidateSet::CSK_Normal);
  sema.AddOverloadedCallCandidates(lookup, arguments, candidates);
  clang::OverloadCandidateSet::iterator best = nullptr;
  return candidates.BestViableFunction(sema, lookup->getNameLoc(), best) == clang::OR_Success
             ? best->Function
             : nullptr;
}

} // namespace

bool awaitsType(const clang::VarDecl *variable) {
  const clang::QualType type = variable->getType();
  return variable->hasInit() && !type->isArrayType() &&
         (type->containsErrors() ||
          (type->getContainedAutoType() && (variable->isInvalidDecl() || type->isDependentType())));
}

Expr *namedFunctions(const Expr *callee) {
  auto *inner = const_cast<Expr *>(callee->IgnoreParenImpCasts());
  if (auto *recovered = dyn_cast<clang::RecoveryExpr>(inner))
    return recovered->subExpressions().size() == 1 &&
                   recovered->subExpressions()[0]->getSourceRange() == recovered->getSourceRange()
               ? namedFunctions(recovered->subExpressions()[0])
               : nullptr;
  if (auto *address = dyn_cast<clang::UnaryOperator>(inner))
    return address->getOpcode() == clang::UO_AddrOf ? namedFunctions(address->getSubExpr())
                                                    : nullptr;
  auto *named = dyn_cast<clang::DeclRefExpr>(inner);
  // As after `auto kernel = fill<T, UNKNOWN>;`.
  if (auto *variable = named ? dyn_cast<clang::VarDecl>(named->getDecl()) : nullptr;
      variable && awaitsType(variable) &&
      variable->getInit()->IgnoreParenImpCasts()->getReferencedDeclOfCallee() != variable)
    return namedFunctions(variable->getInit());
  return llvm::isa<clang::UnresolvedLookupExpr>(inner) ||
                 (named && llvm::isa<clang::FunctionDecl>(named->getDecl()))
             ? inner
             : nullptr;
}

Callee chooseCallee(Expr *functions, llvm::ArrayRef<Expr *> arguments, clang::Sema &sema,
                    Placeholders &placeholders) {
  if (auto *named = dyn_cast<clang::DeclRefExpr>(functions)) {
    auto *function = llvm::cast<clang::FunctionDecl>(named->getDecl());
    return {takes(function, arguments.size()) && !function->isDependentContext() ? function
                                                                                 : nullptr};
  }
  auto *lookup = llvm::cast<clang::UnresolvedLookupExpr>(functions);
  if (clang::FunctionDecl *exact = byTheBook(lookup, arguments, sema, placeholders))
    return {exact};
  Callee best;
  int bestScore = -1;
  for (clang::NamedDecl *found : lookup->decls()) {
    Callee candidate{found->getUnderlyingDecl()->getAsFunction()};
    if (!candidate.function || !takes(candidate.function, arguments.size()) ||
        candidate.function->isCXXInstanceMember())
      continue;
    if (auto *generic = dyn_cast<clang::FunctionTemplateDecl>(found->getUnderlyingDecl())) {
      Deducer deducer(generic, sema, placeholders);
      deducer.takeExplicit(lookup->template_arguments());
      deducer.deduceFrom(arguments);
      candidate = deducer.finish({});
    } else if (lookup->hasExplicitTemplateArgs()) {
      continue;
    }
    const int score = candidate.function && !candidate.function->isDependentContext()
                          ? fit(candidate.function, arguments, sema)
                          : -1;
    // Of two that fit alike, the call means the one for which it gives all template arguments.
    if (score == bestScore && best.function &&
        best.hasMadeUpArguments != candidate.hasMadeUpArguments) {
      best = best.hasMadeUpArguments ? candidate : best;
      continue;
    }
    // The host and the device may each have their own, as of `std::min`.
    const bool isTwin =
        score >= 0 && best.function &&
        sema.Context.hasSameType(best.function->getType(), candidate.function->getType());
    if (score >= bestScore && !isTwin)
      best = score > bestScore ? candidate : Callee();
    bestScore = std::max(bestScore, score);
  }
  return bestScore < 0 ? Callee() : best;
}

clang::FunctionDecl *madeUpInstance(clang::FunctionTemplateDecl *generic, clang::QualType everyType,
                                    clang::Sema &sema, Placeholders &placeholders) {
  return Deducer(generic, sema, placeholders).finish(everyType).function;
}

} // namespace cudalint
