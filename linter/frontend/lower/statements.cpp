#include "frontend/lower/body_lowering.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {

using llvm::dyn_cast;

BodyLowering::BodyLowering(ModuleBuilder &builder, const clang::FunctionDecl *source,
                           Function *target)
    : builder(builder), ast(builder.context()), sourceFunction(source), function(target),
      voidType(builder.type(ast.VoidTy)), boolType(builder.type(ast.BoolTy)),
      sizeType(builder.type(ast.getSizeType())), bytePointer(builder.pointerTo(ast.CharTy)) {
  if (source && clang::isLambdaCallOperator(source))
    llvm::cast<clang::CXXMethodDecl>(source)->getParent()->getCaptureFields(captures, capturedThis);
}

Node BodyLowering::body() {
  if (const auto *method = dyn_cast<clang::CXXMethodDecl>(sourceFunction);
      method && method->isLambdaStaticInvoker())
    return forwardToLambda(method->getParent());
  for (const clang::ValueDecl *captured : llvm::make_first_range(captures))
    if (const auto *variable = dyn_cast<clang::VarDecl>(captured))
      variablesInSight[variable->getIdentifier()] = variable;
  for (const clang::ParmVarDecl *parameter : sourceFunction->parameters())
    variablesInSight[parameter->getIdentifier()] = parameter;
  Node result = step(Op::Scope);
  if (const auto *constructor = dyn_cast<clang::CXXConstructorDecl>(sourceFunction))
    result.operands.push_back(memberInitializers(constructor));
  if (const auto *destructor = dyn_cast<clang::CXXDestructorDecl>(sourceFunction))
    result.operands.push_back(step(Op::Defer, memberDestructors(destructor)));
  result.operands.push_back(statement(sourceFunction->getBody()));
  return result.operands.size() == 1 ? std::move(result.operands[0]) : std::move(result);
}

Node BodyLowering::initializer(const Variable *variable, const clang::Expr *value) {
  value = retyped(value);
  const clang::QualType type =
      variable->type->isReference ? ast.getLValueReferenceType(value->getType()) : value->getType();
  return initialize(addressOf(variable, variable->place), type, value);
}

Node BodyLowering::statement(const clang::Stmt *source) {
  using clang::Stmt;
  if (!source)
    return step(Op::Nothing);
  if (const auto *computed = dyn_cast<clang::Expr>(source))
    return discard(computed);
  // What a loop or a branch declares in its head ends with it.
  const bool isScope = llvm::isa<clang::ForStmt, clang::CXXForRangeStmt, clang::WhileStmt,
                                 clang::IfStmt, clang::SwitchStmt>(source);
  const llvm::SaveAndRestore inScope(endOfScope, isScope ? source->getEndLoc() : endOfScope);
  switch (source->getStmtClass()) {
  case Stmt::NullStmtClass:
    return step(Op::Nothing);
  case Stmt::CompoundStmtClass: {
    Node scope = block(llvm::cast<clang::CompoundStmt>(source));
    scope.op = Op::Scope;
    scope.place = placeOf(source);
    return scope;
  }
  case Stmt::DeclStmtClass:
    return declarations(llvm::cast<clang::DeclStmt>(source));
  case Stmt::IfStmtClass:
    return branch(llvm::cast<clang::IfStmt>(source));
  case Stmt::ForStmtClass: {
    const auto *counted = llvm::cast<clang::ForStmt>(source);
    Node start = statement(counted->getInit());
    Node test = condition(counted->getConditionVariable(), counted->getCond());
    return step(
        Op::Scope, std::move(start),
        loop(source, std::move(test), step(Op::Nothing), counted->getBody(), counted->getInc()));
  }
  case Stmt::WhileStmtClass: {
    const auto *repeated = llvm::cast<clang::WhileStmt>(source);
    return loop(source, condition(repeated->getConditionVariable(), repeated->getCond()),
                step(Op::Nothing), repeated->getBody(), nullptr);
  }
  case Stmt::DoStmtClass:
    return loop(source, integer(1, boolType), step(Op::Nothing),
                llvm::cast<clang::DoStmt>(source)->getBody(), nullptr);
  case Stmt::CXXForRangeStmtClass: {
    const auto *ranged = llvm::cast<clang::CXXForRangeStmt>(source);
    Node scope = step(Op::Scope, statement(ranged->getInit()), statement(ranged->getRangeStmt()),
                      statement(ranged->getBeginStmt()), statement(ranged->getEndStmt()));
    Node test = ranged->getCond() ? value(ranged->getCond()) : make(Op::Unknown, boolType, {});
    scope.operands.push_back(loop(source, std::move(test), statement(ranged->getLoopVarStmt()),
                                  ranged->getBody(), ranged->getInc()));
    return scope;
  }
  case Stmt::SwitchStmtClass:
    return switching(llvm::cast<clang::SwitchStmt>(source));
  case Stmt::BreakStmtClass:
    return jump(exits.out);
  case Stmt::ContinueStmtClass:
    return jump(exits.next);
  case Stmt::GotoStmtClass:
    return jumpTo(llvm::cast<clang::GotoStmt>(source));
  case Stmt::LabelStmtClass:
    return statement(llvm::cast<clang::LabelStmt>(source)->getSubStmt());
  case Stmt::AttributedStmtClass:
    return statement(llvm::cast<clang::AttributedStmt>(source)->getSubStmt());
  case Stmt::ReturnStmtClass:
    return returning(llvm::cast<clang::ReturnStmt>(source));
  case Stmt::CXXTryStmtClass: {
    const auto *attempt = llvm::cast<clang::CXXTryStmt>(source);
    Node result = step(Op::Try, statement(attempt->getTryBlock()));
    for (unsigned index = 0; index < attempt->getNumHandlers(); ++index) {
      const clang::CXXCatchStmt *handler = attempt->getHandler(index);
      Node &lowered = result.operands.emplace_back(statement(handler->getHandlerBlock()));
      if (handler->getExceptionDecl() && !handler->getExceptionDecl()->isInvalidDecl())
        lowered.text = builder.type(handler->getCaughtType().getNonReferenceType())->name;
    }
    return result;
  }
  case Stmt::GCCAsmStmtClass:
    return assembly(llvm::cast<clang::AsmStmt>(source));
  default:
    if (function)
      function->hasErrors = true;
    return unseen(Reason::UnmodelledCode, voidType, placeOf(source));
  }
}

Node BodyLowering::discard(const clang::Expr *source) {
  source = retyped(source);
  if (const clang::Expr *lost = builder.retyper().behind(source))
    return unresolvedStatement(lost);
  Node computed = expression(source);
  if (source->isGLValue() || !computed.type->isInteger())
    return computed;
  return make(Op::Discard, voidType, placeOf(source), std::move(computed));
}

Node BodyLowering::declarations(const clang::DeclStmt *source) {
  Node result = step(Op::Sequence);
  for (const clang::Decl *declaration : source->decls())
    if (const auto *variable = dyn_cast<clang::VarDecl>(declaration))
      result.operands.push_back(declare(variable));
    // That a remainder is asserted shows that the code knows about it.
    else if (const auto *check = dyn_cast<clang::StaticAssertDecl>(declaration);
             check && !check->isFailed() && placeOf(check->getAssertExpr()).text().contains('%'))
      result.operands.push_back(discard(check->getAssertExpr()));
  const TokenLog::Entries tokens =
      builder.tokensInDoubt(source->getBeginLoc(), source->getEndLoc());
  const auto lostItsValue = [&](const clang::Decl *declaration) {
    const auto *variable = dyn_cast<clang::VarDecl>(declaration);
    const auto *name = llvm::find_if(tokens, [&](const TokenLog::Entry &entry) {
      return entry.location == declaration->getLocation();
    });
    return variable && !variable->hasInit() && tokens.end() - name > 1 &&
           (variable->isInvalidDecl() || name[1].kind == clang::tok::equal);
  };
  if (llvm::any_of(source->decls(), lostItsValue))
    result.operands.push_back(lostCode(tokens));
  return result;
}

Node BodyLowering::declare(const clang::VarDecl *declaration) {
  builder.retyper().deduceType(declaration, sourceFunction, endOfScope);
  const Variable *variable = builder.variable(declaration);
  const clang::QualType type = declaration->getType();
  variablesInSight[declaration->getIdentifier()] = declaration;
  Node result = step(Op::Sequence);
  if (variable->storage != Variable::Storage::Local)
    return result;
  // The variable that every `return` names is built where the caller wants the result.
  const bool isResult = declaration->isNRVOVariable() && function && function->result;
  if (!isResult)
    result.operands.push_back(
        {.op = Op::Declare, .type = voidType, .place = variable->place, .variable = variable});
  const Node address = isResult ? load(addressOf(function->result, {}), function->result->type, {})
                                : addressOf(variable, variable->place);
  if (declaration->isInvalidDecl())
    result.operands.push_back(step(Op::Unknown, address));
  const clang::APValue *known =
      declaration->isConstexpr() && declaration->hasInit() && isWorthFolding(declaration->getInit())
          ? declaration->getEvaluatedValue()
          : nullptr;
  if (Node folded = known ? constant(declaration->getInit(), *known) : Node();
      folded.op == Op::Real || folded.op == Op::Integer)
    result.operands.push_back(store(address, std::move(folded), variable->type, variable->place));
  else if (declaration->hasInit())
    result.operands.push_back(initialize(address, type, declaration->getInit()));
  if (!isResult && type.isDestructedType())
    result.operands.push_back(step(Op::Defer, destroy(address, type, variable->place)));
  if (declaration->hasAttr<clang::CleanupAttr>())
    result.operands.push_back(step(Op::Defer, step(Op::Unknown, address)));
  if (const auto *decomposition = dyn_cast<clang::DecompositionDecl>(declaration))
    for (const clang::BindingDecl *binding : decomposition->bindings())
      if (const clang::VarDecl *holder = binding->getHoldingVar())
        result.operands.push_back(declare(holder));
  return result;
}

Node BodyLowering::condition(const clang::VarDecl *declared, const clang::Expr *test) {
  if (!test)
    return integer(1, boolType);
  if (!declared)
    return value(test);
  Node declaration = declare(declared);
  Node tested = value(test);
  const Type *type = tested.type;
  return make(Op::Sequence, type, placeOf(test), std::move(declaration), std::move(tested));
}

int64_t BodyLowering::armRuledOutBy(const clang::Expr *test) const {
  clang::Expr::EvalResult fixed;
  if (!function || function->runsOnDevice || !test || test->isValueDependent() ||
      !test->EvaluateAsInt(fixed, ast, clang::Expr::SE_AllowSideEffects))
    return 0;
  return fixed.Val.getInt().isZero() ? 1 : 2;
}

Node BodyLowering::branch(const clang::IfStmt *source) {
  Node start = statement(source->getInit());
  Node test = convert(condition(source->getConditionVariable(), source->getCond()), boolType);
  Node taken = statement(source->getThen());
  Node result = make(Op::If, voidType, placeOf(source), std::move(test), std::move(taken),
                     statement(source->getElse()));
  result.integer = armRuledOutBy(source->getCond());
  if (!source->getInit() && !source->getConditionVariable())
    return result;
  return step(Op::Scope, std::move(start), std::move(result));
}

Node BodyLowering::returning(const clang::ReturnStmt *source) {
  Node leave = make(Op::Return, voidType, placeOf(source));
  const clang::Expr *returned = source->getRetValue();
  if (!returned || !function)
    return leave;
  if (!function->result) {
    leave.operands.push_back(function->returnType->isReference ? expression(returned)
                                                               : value(returned));
    return leave;
  }
  if (source->getNRVOCandidate() && source->getNRVOCandidate()->isNRVOVariable())
    return leave;
  const Node target = load(addressOf(function->result, {}), function->result->type, {});
  return step(Op::Sequence, initialize(target, sourceFunction->getReturnType(), returned),
              std::move(leave));
}

Node BodyLowering::assembly(const clang::AsmStmt *source) {
  Node result{.op = Op::Assembly,
              .type = voidType,
              .place = placeOf(source),
              .integer = source->getNumOutputs(),
              .text = llvm::cast<clang::GCCAsmStmt>(source)->getAsmString()};
  for (unsigned index = 0; index < source->getNumOutputs(); ++index) {
    const clang::Expr *output = source->getOutputExpr(index);
    result.operands.push_back(make(Op::Convert, builder.pointerTo(output->getType()),
                                   placeOf(output), expression(output)));
  }
  for (unsigned index = 0; index < source->getNumInputs(); ++index)
    result.operands.push_back(value(source->getInputExpr(index)));
  return result;
}

} // namespace cudalint
