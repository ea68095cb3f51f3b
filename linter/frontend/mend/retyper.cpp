#include "frontend/mend/retyper.h"

#include "frontend/mend/callees.h"
#include "frontend/unknown/placeholders.h"

#include "frontend/mend/conventional_helpers.h"
#include <clang/Lex/Lexer.h>
#include <clang/Sema/EnterExpressionEvaluationContext.h>
#include <clang/Sema/Initialization.h>
#include <clang/Sema/Sema.h>

namespace cudalint {
namespace {

using clang::Expr;
using llvm::dyn_cast;

/// Lets Sema build expressions as if it were parsing `function`, with each error a quiet refusal.
class Workshop {
public:
  Workshop(clang::Sema &sema, const clang::FunctionDecl *function)
      : sema(sema), context(sema, function ? static_cast<clang::DeclContext *>(
                                                 const_cast<clang::FunctionDecl *>(function))
                                           : sema.Context.getTranslationUnitDecl()),
        evaluation(sema, clang::Sema::ExpressionEvaluationContext::PotentiallyEvaluated),
        trap(sema) {
    sema.PushFunctionScope();
  }
  ~Workshop() {
    sema.MaybeODRUseExprs.clear();
    sema.DiscardCleanupsInEvaluationContext();
    sema.PopFunctionScopeInfo();
  }
  Workshop(const Workshop &) = delete;
  Workshop &operator=(const Workshop &) = delete;

private:
  clang::Sema &sema;
  clang::Sema::ContextRAII context;
  clang::EnterExpressionEvaluationContext evaluation;
  clang::Sema::SFINAETrap trap;
};

Expr *usable(clang::ExprResult result) {
  return result.isUsable() && !result.get()->getType().isNull() && !result.get()->isTypeDependent()
             ? result.get()
             : nullptr;
}

bool needsType(const Expr *source) {
  return source->getType().isNull() || source->isTypeDependent();
}

bool isExtent(const Expr *source, const clang::Sema &sema) {
  return !extentIn(clang::Lexer::getSourceText(
                       clang::CharSourceRange::getTokenRange(source->getSourceRange()),
                       sema.getSourceManager(), sema.getLangOpts()))
              .empty();
}

clang::DeclRefExpr *referenceTo(clang::ValueDecl *declaration, clang::SourceLocation location) {
  return clang::DeclRefExpr::Create(declaration->getASTContext(), {}, {}, declaration, false,
                                    location, declaration->getType().getNonReferenceType(),
                                    clang::VK_LValue);
}

} // namespace

const Expr *Retyper::retyped(const Expr *source, const clang::FunctionDecl *function) {
  if (!needsType(source) &&
      !llvm::isa<clang::RecoveryExpr, clang::CXXUnresolvedConstructExpr>(source))
    return source;
  const Workshop workshop(sema, function);
  return retype(const_cast<Expr *>(source));
}

const Expr *Retyper::initializer(clang::QualType type, const Expr *source,
                                 const clang::FunctionDecl *function) {
  if (type.isNull() || type->containsErrors() || type->isDependentType() ||
      type->isUndeducedType() || type->isArrayType())
    return nullptr;
  const Workshop workshop(sema, function);
  auto *value = const_cast<Expr *>(source);
  // An argument that binds a temporary, as those of `std::min` do, puts the list in a clean-up.
  if (auto *full = dyn_cast<clang::FullExpr>(value))
    value = full->getSubExpr();
  if (auto *list = dyn_cast<clang::ParenListExpr>(value))
    return construct(type, list->exprs(), list->getSourceRange());
  return converted(retype(value), type);
}

void Retyper::deduceType(const clang::VarDecl *variable, const clang::FunctionDecl *function,
                         clang::SourceLocation scopeEnd) {
  const clang::QualType declared = variable->getType();
  if (!awaitsType(variable) || llvm::isa<clang::DecompositionDecl>(variable) ||
      namedFunctions(variable->getInit()))
    return;
  const Expr *value = retyped(variable->getInit(), function);
  const clang::QualType type = value->getType();
  if (needsType(value) || type->isPlaceholderType() || type->isVoidType())
    return;
  auto *changed = const_cast<clang::VarDecl *>(variable);
  changed->setType(declared->isReferenceType() && value->isGLValue()
                       ? sema.Context.getLValueReferenceType(type)
                       : sema.Context.getSignatureParameterType(type));
  revived.add(variable, scopeEnd);
  changed->setInvalidDecl(false);
}

Expr *Retyper::retype(Expr *source) {
  if (!source->containsErrors() && !needsType(source))
    return source;
  if (Expr *known = done.lookup(source))
    return known;
  Expr *result = rebuild(source);
  if (!result)
    result = needsType(source) ? hole(source, isExtent(source, sema) ? sema.Context.IntTy
                                                                     : placeholders.anyType())
             : source->getType()->isVoidType() || !llvm::isa<clang::RecoveryExpr>(source)
                 ? source
                 : hole(source, source->getType());
  done[result] = result;
  return done[source] = result;
}

Retyper::Exprs Retyper::retypeAll(llvm::ArrayRef<Expr *> sources) {
  Exprs results;
  for (Expr *source : sources)
    results.push_back(retype(source));
  return results;
}

Expr *Retyper::hole(Expr *source, clang::QualType type) {
  clang::ASTContext &ast = sema.Context;
  Expr *made =
      referenceTo(clang::VarDecl::Create(ast, ast.getTranslationUnitDecl(), {},
                                         source->getBeginLoc(), &ast.Idents.get("unknown"),
                                         type.getUnqualifiedType(), nullptr, clang::SC_Extern),
                  source->getBeginLoc());
  holes[made] = holes.lookup_or(source->IgnoreParens(), source);
  // The parentheses keep the range.
  return new (sema.Context) clang::ParenExpr(source->getBeginLoc(), source->getEndLoc(), made);
}

Expr *Retyper::rebuild(Expr *source) {
  if (auto *recovered = dyn_cast<clang::RecoveryExpr>(source))
    return rebuildRecovered(recovered);
  if (auto *made = dyn_cast<clang::CXXUnresolvedConstructExpr>(source))
    return made->isListInitialization()
               ? converted(retype(made->getArg(0)), made->getTypeAsWritten())
               : construct(made->getTypeAsWritten(), {made->arg_begin(), made->arg_end()},
                           made->getSourceRange());
  if (auto *list = dyn_cast<clang::InitListExpr>(source); list && list->getType()->isVoidType()) {
    Exprs parts = retypeAll(list->inits());
    return sema.BuildInitList(list->getLBraceLoc(), parts, list->getRBraceLoc()).get();
  }
  if (!needsType(source))
    return nullptr;
  if (auto *inner = dyn_cast<clang::ParenExpr>(source))
    return usable(
        sema.ActOnParenExpr(inner->getLParen(), inner->getRParen(), retype(inner->getSubExpr())));
  if (llvm::isa<clang::FullExpr, clang::ImplicitCastExpr>(source))
    return retype(llvm::cast<Expr>(*source->child_begin()));
  if (auto *named = dyn_cast<clang::DeclRefExpr>(source))
    return rebuildReference(named);
  if (auto *binary = dyn_cast<clang::BinaryOperator>(source))
    return usable(sema.BuildBinOp(nullptr, binary->getOperatorLoc(), binary->getOpcode(),
                                  retype(binary->getLHS()), retype(binary->getRHS())));
  if (auto *unary = dyn_cast<clang::UnaryOperator>(source))
    return usable(sema.BuildUnaryOp(nullptr, unary->getOperatorLoc(), unary->getOpcode(),
                                    retype(unary->getSubExpr())));
  if (auto *subscript = dyn_cast<clang::ArraySubscriptExpr>(source)) {
    Expr *index = retype(subscript->getRHS());
    return usable(sema.ActOnArraySubscriptExpr(nullptr, retype(subscript->getLHS()),
                                               index->getBeginLoc(), index,
                                               subscript->getRBracketLoc()));
  }
  if (auto *choice = dyn_cast<clang::ConditionalOperator>(source)) {
    Exprs parts = retypeAll({choice->getCond(), choice->getLHS(), choice->getRHS()});
    // Each arm would convert to the other's type.
    for (const size_t arm : {1U, 2U})
      if (const clang::QualType other = parts[3 - arm]->getType();
          isPlaceholder(parts[arm]->getType()))
        if (Expr *same = converted(parts[arm], sema.Context.getSignatureParameterType(other)))
          parts[arm] = same;
    return usable(sema.ActOnConditionalOp(choice->getQuestionLoc(), choice->getColonLoc(), parts[0],
                                          parts[1], parts[2]));
  }
  if (auto *member = dyn_cast<clang::CXXDependentScopeMemberExpr>(source))
    return rebuildMember(member);
  if (auto *operation = dyn_cast<clang::CXXOperatorCallExpr>(source))
    return rebuildOperator(operation);
  if (auto *launch = dyn_cast<clang::CUDAKernelCallExpr>(source))
    return rebuildLaunch(launch);
  if (auto *call = dyn_cast<clang::CallExpr>(source))
    return rebuildCall(call->getCallee(), {call->getArgs(), call->getNumArgs()},
                       call->getRParenLoc());
  return nullptr;
}

Expr *Retyper::rebuildOperator(clang::CXXOperatorCallExpr *source) {
  auto *lookup = dyn_cast<clang::UnresolvedLookupExpr>(source->getCallee()->IgnoreImpCasts());
  Exprs operands = retypeAll({source->getArgs(), source->getNumArgs()});
  const clang::OverloadedOperatorKind kind = source->getOperator();
  const clang::SourceLocation location = source->getOperatorLoc();
  if (kind == clang::OO_Subscript)
    return usable(sema.ActOnArraySubscriptExpr(nullptr, operands[0], source->getBeginLoc(),
                                               llvm::MutableArrayRef(operands).drop_front(),
                                               source->getRParenLoc()));
  if (!lookup || kind == clang::OO_Call || kind == clang::OO_Arrow)
    return nullptr;
  clang::UnresolvedSet<16> candidates;
  candidates.append(lookup->decls_begin(), lookup->decls_end());
  const bool isOverloaded = llvm::any_of(
      operands, [](const Expr *operand) { return operand->getType()->isOverloadableType(); });
  const bool isPostfix =
      operands.size() == 2 && (kind == clang::OO_PlusPlus || kind == clang::OO_MinusMinus);
  if (operands.size() == 1 || isPostfix)
    return usable(sema.BuildUnaryOp(nullptr, location,
                                    clang::UnaryOperator::getOverloadedOpcode(kind, isPostfix),
                                    operands[0]));
  const clang::BinaryOperatorKind opcode = clang::BinaryOperator::getOverloadedOpcode(kind);
  // An unknown operand would fit every operator that is in sight.
  const bool hasUnknown =
      isPlaceholder(operands[0]->getType()) || isPlaceholder(operands[1]->getType());
  return usable(
      isOverloaded && !hasUnknown
          ? sema.CreateOverloadedBinOp(location, opcode, candidates, operands[0], operands[1])
          : sema.BuildBinOp(nullptr, location, opcode, operands[0], operands[1]));
}

Expr *Retyper::rebuildMember(clang::CXXDependentScopeMemberExpr *source) {
  if (source->isImplicitAccess() || source->getQualifierLoc())
    return nullptr;
  Expr *base = retype(source->getBase());
  clang::TemplateArgumentListInfo arguments;
  source->copyTemplateArgumentsInto(arguments);
  clang::CXXScopeSpec noQualifier;
  if (isPlaceholder(base->getType()) || (source->isArrow() && !base->getType()->isPointerType()))
    return nullptr;
  return usable(sema.BuildMemberReferenceExpr(
      base, base->getType(), source->getOperatorLoc(), source->isArrow(), noQualifier, {}, nullptr,
      source->getMemberNameInfo(), source->hasExplicitTemplateArgs() ? &arguments : nullptr,
      nullptr));
}

/// The variable may have been given a type since.
Expr *Retyper::rebuildReference(clang::DeclRefExpr *source) {
  clang::ValueDecl *named = source->getDecl();
  if (!llvm::isa<clang::VarDecl>(named) || named->getLocation().isInvalid() ||
      named->getType()->isDependentType() || named->getType()->isUndeducedType() ||
      (named->isInvalidDecl() && named->getType()->isRecordType()))
    return nullptr;
  return referenceTo(named, source->getLocation());
}

Expr *Retyper::rebuildRecovered(clang::RecoveryExpr *source) {
  const llvm::ArrayRef<Expr *> parts = source->subExpressions();
  if (parts.empty()) {
    clang::VarDecl *named = source->getBeginLoc() == source->getEndLoc()
                                ? revived.namedAt(source->getBeginLoc(), *sema.CurContext)
                                : nullptr;
    return named ? referenceTo(named, source->getBeginLoc()) : nullptr;
  }
  if (parts.size() == 1 && parts[0]->getSourceRange() == source->getSourceRange()) {
    auto *named = dyn_cast<clang::DeclRefExpr>(parts[0]);
    return named ? rebuildReference(named) : needsType(parts[0]) ? rebuild(parts[0]) : nullptr;
  }
  return namedFunctions(parts[0]) && parts[0]->getBeginLoc() == source->getBeginLoc()
             ? rebuildCall(parts[0], parts.drop_front(), source->getEndLoc())
             : nullptr;
}

Expr *Retyper::rebuildCall(Expr *callee, llvm::ArrayRef<Expr *> written,
                           clang::SourceLocation end) {
  Exprs arguments = retypeAll(written);
  Expr *functions = namedFunctions(callee);
  callee = functions ? functions : callee;
  const auto *lookup = dyn_cast<clang::UnresolvedLookupExpr>(callee);
  if (lookup && lookup->getNumDecls() == 0)
    return rebuildHelper(*lookup, arguments, end);
  callee = lookup ? callee : retype(callee);
  if (isPlaceholder(callee->getType()))
    return nullptr;
  Exprs copies = arguments; // Sema converts them in place.
  if (!needsType(callee))
    if (Expr *call = usable(sema.BuildCallExpr(nullptr, callee, callee->getEndLoc(), copies, end)))
      return call;
  Expr *bound = functions ? bind(functions, arguments) : nullptr;
  if (!bound)
    return nullptr;
  const clang::FunctionDecl *function = bound->getReferencedDeclOfCallee()->getAsFunction();
  if (function->getReturnType()->isUndeducedType())
    return nullptr;
  return clang::CallExpr::Create(sema.Context, bound, arguments, function->getCallResultType(),
                                 Expr::getValueKindForType(function->getReturnType()), end, {});
}

Expr *Retyper::rebuildHelper(const clang::UnresolvedLookupExpr &callee, Exprs arguments,
                             clang::SourceLocation end) {
  const Helper helper = helperNamed(callee.getName().getAsString());
  if (helper == Helper::None || arguments.size() != 2)
    return nullptr;
  for (Expr *&argument : arguments) {
    if (isPlaceholder(argument->getType()))
      argument = converted(argument, sema.Context.IntTy);
    if (!argument || needsType(argument) || !argument->getType()->isIntegerType())
      return nullptr;
  }
  const auto apply = [&](Expr *left, clang::BinaryOperatorKind operation, Expr *right) {
    return left ? usable(sema.BuildBinOp(nullptr, end, operation, left, right)) : nullptr;
  };
  Expr *unit = arguments[1];
  Expr *result = apply(apply(apply(arguments[0], clang::BO_Add, unit), clang::BO_Sub,
                             sema.ActOnIntegerConstant(end, 1).get()),
                       clang::BO_Div, unit);
  if (helper == Helper::RoundsUp)
    result = apply(result, clang::BO_Mul, unit);
  return result ? usable(sema.ActOnParenExpr(callee.getBeginLoc(), end, result)) : nullptr;
}

Expr *Retyper::rebuildLaunch(clang::CUDAKernelCallExpr *source) {
  llvm::ArrayRef<Expr *> written(source->getArgs(), source->getNumArgs());
  if (!written.empty() && written.back()->getBeginLoc() == source->getRParenLoc())
    written = written.drop_back();
  Exprs arguments = retypeAll(written);
  Expr *functions = namedFunctions(source->getCallee());
  Expr *kernel = functions ? bind(functions, arguments) : nullptr;
  // Clang stores whatever stands for the configuration, which after an error is not always a call.
  Expr *configuration = retype(llvm::cast<Expr>(*std::next(source->child_begin())));
  auto *launch = clang::CUDAKernelCallExpr::CreateEmpty(sema.Context, arguments.size(), false, {});
  launch->setCallee(kernel ? kernel : source->getCallee());
  *std::next(launch->child_begin()) = configuration;
  for (const auto [index, argument] : llvm::enumerate(arguments))
    launch->setArg(index, argument);
  launch->setType(sema.Context.VoidTy);
  launch->setRParenLoc(source->getRParenLoc());
  return launch;
}

Expr *Retyper::bind(Expr *callee, Exprs &arguments) {
  const Callee chosen = chooseCallee(callee, arguments, sema, placeholders);
  clang::FunctionDecl *function = chosen.function;
  if (!function)
    return nullptr;
  if (chosen.hasMadeUpArguments)
    madeUp.insert(function->getCanonicalDecl());
  // That gives one such as `std::min` its body.
  else if (function->isConstexpr())
    sema.MarkFunctionReferenced(callee->getBeginLoc(), function);
  for (const auto [index, parameter] : llvm::enumerate(function->parameters())) {
    const clang::QualType type = parameter->getType();
    if (index == arguments.size())
      arguments.push_back(
          usable(sema.BuildCXXDefaultArgExpr(callee->getEndLoc(), function, parameter)));
    Expr *&argument = arguments[index];
    Expr *fitting = argument ? converted(argument, type) : nullptr;
    argument = fitting ? fitting : hole(argument ? argument : callee, type.getNonReferenceType());
  }
  clang::DeclRefExpr *named = referenceTo(function, callee->getBeginLoc());
  return new (sema.Context) clang::ParenExpr(callee->getBeginLoc(), callee->getEndLoc(), named);
}

Expr *Retyper::construct(clang::QualType type, llvm::ArrayRef<Expr *> written,
                         clang::SourceRange range) {
  Exprs arguments = retypeAll(written);
  if (type->isDependentType() || type->isUndeducedType() || type->isReferenceType())
    return nullptr;
  if (arguments.size() == 1 && (!type->isRecordType() || isPlaceholder(arguments[0]->getType())))
    return converted(arguments[0], type);
  return usable(
      sema.BuildCXXTypeConstructExpr(sema.Context.getTrivialTypeSourceInfo(type, range.getBegin()),
                                     range.getBegin(), arguments, range.getEnd(), false));
}

Expr *Retyper::converted(Expr *value, clang::QualType type) {
  if (needsType(value) || type->isDependentType() || type->isVoidType())
    return nullptr;
  if (holes.contains(value->IgnoreParens()) && !type->isReferenceType())
    value = hole(value, type);
  const auto entity = clang::InitializedEntity::InitializeParameter(sema.Context, type, false);
  if (sema.CanPerformCopyInitialization(entity, value))
    return usable(sema.PerformCopyInitialization(entity, value->getBeginLoc(), value));
  // Two unknown types may well be one.
  if (!type->isPointerType() ||
      !(value->getType()->isPointerType() || value->getType()->isArrayType()))
    return nullptr;
  Expr *pointer = usable(sema.DefaultFunctionArrayLvalueConversion(value));
  return pointer ? usable(sema.ImpCastExprToType(pointer, type, clang::CK_BitCast)) : nullptr;
}

} // namespace cudalint
