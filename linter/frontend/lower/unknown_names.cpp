// What is left of unknown names after retyping: holes, calls that nothing declares, and the
// operations of the class that stands for unknown types.
#include "frontend/lower/body_lowering.h"
#include "frontend/mend/callees.h"
#include "frontend/mend/conventional_helpers.h"
#include "frontend/unknown/placeholders.h"
#include "model/walk.h"

#include <llvm/Support/Regex.h>

namespace cudalint {

using llvm::dyn_cast;

namespace {

/// The body that a dispatch macro runs once, with names of its own for the types that it found.
const clang::LambdaExpr *dispatchedBody(llvm::StringRef macro, const clang::Expr *argument,
                                        Place place) {
  const auto *lambda = dyn_cast<clang::LambdaExpr>(argument->IgnoreUnlessSpelledInSource());
  const bool dispatches = macro.contains("DISPATCH") || macro.contains("SWITCH") ||
                          (place && place.text().contains("<<<"));
  return lambda && looksLikeMacro(macro) && dispatches && !lambda->isGenericLambda() &&
                 lambda->getCallOperator()->param_empty() &&
                 !lambda->getCallOperator()->getReturnType()->isRecordType()
             ? lambda
             : nullptr;
}

/// The variable that an unresolved member access starts from, or null.
const clang::Expr *ownerIn(const clang::Stmt *access) {
  while (access && !llvm::isa<clang::DeclRefExpr>(access))
    access = access->children().empty() ? nullptr : *access->child_begin();
  return llvm::cast_if_present<clang::Expr>(access);
}

/// Whether the result of arithmetic becomes a `dim3`. It is then a number, since no `dim3`
/// computes.
bool isNumberAsShape(const clang::CallExpr &call) {
  const auto *conversion = dyn_cast<clang::CXXMemberCallExpr>(&call);
  const clang::CXXRecordDecl *target = call.getType()->getAsCXXRecordDecl();
  return conversion && target && target->getIdentifier() && target->getName() == "dim3" &&
         llvm::isa<clang::CXXOperatorCallExpr>(
             conversion->getImplicitObjectArgument()->IgnoreUnlessSpelledInSource());
}

bool hasEffects(const Node &node) { return node.op == Op::Call || node.op == Op::Update; }

} // namespace

const clang::Expr *BodyLowering::retyped(const clang::Expr *source) {
  return builder.retyper().retyped(source->IgnoreParens(), sourceFunction)->IgnoreParens();
}

Node BodyLowering::hole(const clang::Expr *source, const clang::Expr *lost) {
  const Place place = placeOf(lost);
  Variable *variable = builder.temporary(builder.type(source->getType()), place);
  variable->isDefined = false;
  Node address = addressOf(variable, place);
  address.type = yieldedType(source);
  const Type *type = isPlaceholder(source->getType()) ? builder.type(ast.IntTy) : variable->type;
  Node effects = unresolved(lost);
  if (type->isAggregate()) {
    effects = step(Op::Unknown, std::move(effects), address);
  } else {
    effects.type = type;
    effects = store(address, std::move(effects), type, {});
  }
  return make(Op::Sequence, address.type, place,
              Node{.op = Op::Declare, .type = voidType, .variable = variable}, std::move(effects),
              address);
}

Node BodyLowering::unresolved(const clang::Expr *source) {
  if (function)
    function->hasErrors = true;
  source = source->IgnoreParens();
  const Place place = placeOf(source);
  if (const llvm::StringRef extent = place ? extentIn(place.text()) : ""; !extent.empty())
    if (const clang::Expr *owner = ownerIn(source);
        owner && isPlaceholder(retyped(owner)->getType()))
      return {.op = Op::Pure,
              .type = builder.type(ast.IntTy),
              .place = place,
              .operands = {payload(owner)},
              .integer = 1,
              .text = extent.str()};
  if (const auto *called = dyn_cast<clang::CallExpr>(source);
      called && called->isTypeDependent() && !llvm::isa<clang::CXXOperatorCallExpr>(called))
    return unresolvedCall(source, called->getCallee(), {called->getArgs(), called->getNumArgs()});
  const auto *recovered = dyn_cast<clang::RecoveryExpr>(source);
  if (const auto parts =
          recovered ? recovered->subExpressions() : llvm::ArrayRef<const clang::Expr *>();
      !parts.empty() && llvm::isa<clang::UnresolvedLookupExpr>(parts.front()))
    return unresolvedCall(source, parts.front(), parts.drop_front());
  // nvcc takes `pointer > 0` for a test against null.
  if (recovered && recovered->subExpressions().size() == 2 && place &&
      recovered->subExpressions()[0]->getType()->isPointerType() &&
      place.text().rsplit('>').second.trim() == "0")
    return convert(value(recovered->subExpressions()[0]), boolType);
  // An unresolved name is only a value, but an unresolved call may do anything.
  const bool isCall = recovered && place && place.text().ends_with(')');
  Node result = unseen(isCall ? Reason::ParseError : Reason::None, yieldedType(source), place);
  if (!source->containsErrors() && !source->isTypeDependent() && !source->getType().isNull() &&
      !llvm::isa<clang::InitListExpr>(source)) {
    result.operands.push_back(expression(source));
    return result;
  }
  // An arm may be safe only under its condition.
  if (const auto *choice = dyn_cast<clang::ConditionalOperator>(source)) {
    const auto arm = [&](const clang::Expr *part) { return step(Op::Unknown, value(part)); };
    result.operands.push_back(step(Op::If, convert(payload(retyped(choice->getCond())), boolType),
                                   arm(choice->getTrueExpr()), arm(choice->getFalseExpr())));
    return result;
  }
  for (const clang::Stmt *child : source->children()) {
    const auto *part = llvm::dyn_cast_or_null<clang::Expr>(child);
    const auto *named = llvm::dyn_cast_or_null<clang::DeclRefExpr>(part);
    if (!part || namedFunctions(part) || (named && named->getDecl()->getLocation().isInvalid()))
      continue;
    const bool isOnlyRead =
        !retyped(part)->getType()->isRecordType() && !(place && place.text().contains('='));
    result.operands.push_back(isOnlyRead && !isCall ? value(part) : expression(part));
  }
  if (const auto *named = dyn_cast<clang::DeclRefExpr>(source);
      named && llvm::isa<clang::VarDecl>(named->getDecl()) &&
      named->getDecl()->getLocation().isValid())
    result.operands.push_back(storageOf(named->getDecl(), place));
  return result;
}

/// It is there for its effects, so it may have more of them than a value has.
Node BodyLowering::unresolvedStatement(const clang::Expr *source) {
  Node effects = unresolved(source);
  if (effects.op == Op::Unknown)
    effects.integer = static_cast<int64_t>(Reason::ParseError);
  if (effects.op != Op::Call || effects.function->name.starts_with("cuda"))
    return effects;
  const bool isMacro = looksLikeMacro(effects.function->name);
  Node test{
      .op = Op::Pure, .type = boolType, .place = effects.place, .text = effects.function->name};
  Node changes = step(Op::Unknown);
  for (const Node &argument : effects.operands) {
    const bool isNumber = argument.type->isInteger() || argument.type->kind == Type::Kind::Bool;
    const Variable *variable = argument.op == Op::Load ? addressedVariable(argument[0]) : nullptr;
    if (isNumber && variable && !variable->isConst && !isMacro)
      changes.operands.push_back(argument[0]);
    if (isNumber && argument.op != Op::Integer && !anyNode(argument, hasEffects))
      test.operands.push_back(argument);
  }
  // In a kernel, such a macro is often the guard.
  if (isMacro && function && function->runsOnDevice && !test.operands.empty())
    changes =
        step(Op::If, std::move(test), make(Op::Return, voidType, effects.place), step(Op::Nothing));
  return step(Op::Sequence, std::move(effects), std::move(changes));
}

Node BodyLowering::unresolvedCall(const clang::Expr *source, const clang::Expr *callee,
                                  llvm::ArrayRef<const clang::Expr *> arguments) {
  const clang::Expr *functions = namedFunctions(callee);
  const auto *lookup = llvm::dyn_cast_if_present<clang::OverloadExpr>(functions);
  Node result{.op = Op::Call,
              .type = yieldedType(source),
              .place = placeOf(source),
              .function = builder.undeclaredFunction(lookup ? lookup->getName().getAsString()
                                                            : placeOf(callee).spelling())};
  if (!functions)
    result.operands.push_back(expression(callee));
  Node steps = make(Op::Sequence, result.type, result.place);
  // Any of the arguments may be taken by reference, except by CUDA's libraries, whose API is C.
  static const llvm::Regex libraryOfC("^(cu(da|blas|fft|rand|sparse|solver|dnn|[A-Z])|nccl)");
  const bool takesValues = libraryOfC.match(result.function->name);
  for (const clang::Expr *argument : arguments) {
    if (const clang::LambdaExpr *body =
            dispatchedBody(result.function->name, argument, placeOf(argument))) {
      Node &run = steps.operands.emplace_back(callTo(body->getCallOperator(), placeOf(body)));
      run.operands.push_back(materialize(body, false));
    } else {
      const bool isCopied =
          takesValues || retyped(argument)->getType()->isIntegralOrEnumerationType();
      result.operands.push_back(isCopied ? value(argument) : expression(argument));
    }
  }
  if (steps.operands.empty())
    return result;
  steps.operands.push_back(std::move(result));
  return steps;
}

/// One value for each type, but never evidence.
Node BodyLowering::guessedSize(clang::QualType type) {
  return {.op = Op::Pure, .type = sizeType, .text = "sizeof(" + builder.type(type)->name + ")"};
}

/// The number that an operand of an unknown type's operator holds.
Node BodyLowering::payload(const clang::Expr *source) {
  if (const auto *copy = dyn_cast<clang::CXXConstructExpr>(source->IgnoreImplicit());
      copy && copy->getConstructor()->isCopyOrMoveConstructor())
    source = copy->getArg(0);
  if (const auto *temporary = dyn_cast<clang::MaterializeTemporaryExpr>(source))
    source = temporary->getSubExpr();
  return source->getType()->isRecordType()
             ? load(expression(source), builder.type(ast.IntTy), placeOf(source))
             : value(source);
}

Node BodyLowering::placeholderOperation(const clang::CallExpr *source, const Node *result) {
  const Place place = placeOf(source);
  const clang::QualType resultType = source->getType();
  const Type *type = builder.type(resultType->isRecordType() ? ast.IntTy : resultType);
  Node computed{.op = Op::Pure,
                .type = type,
                .place = place,
                .text = source->getDirectCallee()->getNameAsString()};
  const auto *operation = dyn_cast<clang::CXXOperatorCallExpr>(source);
  if (operation && operation->isAssignmentOp()) {
    computed.operands = {make(Op::OldValue, type, place), payload(source->getArg(1))};
    return make(Op::Update, yieldedType(source), placeOf(source->getArg(0)),
                expression(source->getArg(0)), std::move(computed));
  }
  if (const auto *conversion = dyn_cast<clang::CXXMemberCallExpr>(source))
    computed.operands.push_back(payload(conversion->getImplicitObjectArgument()));
  for (const clang::Expr *argument : source->arguments())
    computed.operands.push_back(payload(argument));
  if (result && isPlaceholder(resultType))
    return store(*result, std::move(computed), type, {});
  if (result && isNumberAsShape(*source))
    return step(Op::Sequence, store(*result, std::move(computed), type, {}),
                store(offset(*result, type->size), integer(1, type), type, {}),
                store(offset(*result, 2 * type->size), integer(1, type), type, {}));
  if (result)
    return step(Op::Unknown, std::move(computed), *result);
  return source->isGLValue() ? make(Op::Unknown, yieldedType(source), place, std::move(computed))
                             : computed;
}

Node BodyLowering::constructPlaceholder(const Node &target, const clang::CXXConstructExpr *source) {
  const Place place = placeOf(source);
  const Type *type = builder.type(ast.IntTy);
  const clang::QualType only =
      source->getNumArgs() == 1 ? source->getArg(0)->getType() : ast.VoidTy;
  if (only->isArithmeticType())
    return store(target, make(Op::Pure, type, place, payload(source->getArg(0))), type, {});
  // A constructor may keep what it is handed, and on the host it may do anything else too.
  const bool isOnHost = (!function || function->runsOnHost) && !isPlaceholder(only);
  Node effects = unseen(isOnHost ? Reason::ParseError : Reason::None, voidType, place);
  for (const clang::Expr *argument : source->arguments())
    effects.operands.push_back(value(argument));
  effects.operands.push_back(target);
  return effects;
}

} // namespace cudalint
