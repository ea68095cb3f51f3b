#include "frontend/lower/body_lowering.h"
#include "frontend/unknown/placeholders.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/Builtins.h>

namespace cudalint {

using llvm::dyn_cast;

namespace {

llvm::ArrayRef<const clang::Expr *> argumentsOf(const clang::CallExpr *call) {
  return {call->getArgs(), call->getNumArgs()};
}

bool returnsItsArgument(const clang::FunctionDecl *callee) {
  switch (callee->getBuiltinID()) {
  case clang::Builtin::BImove:
  case clang::Builtin::BIforward:
  case clang::Builtin::BIas_const:
  case clang::Builtin::BIaddressof:
  case clang::Builtin::BI__addressof:
  case clang::Builtin::BI__builtin_addressof:
  case clang::Builtin::BI__builtin_expect:
  case clang::Builtin::BI__builtin_launder:
  case clang::Builtin::BI__builtin_assume_aligned:
    return true;
  default:
    return false;
  }
}

/// The result of `typeid(A) == typeid(B)` or of `!=`. Nothing for any other call.
std::optional<bool> comparesTypes(const clang::CallExpr *call) {
  const auto *comparison = dyn_cast<clang::CXXOperatorCallExpr>(call);
  if (!comparison || !comparison->isComparisonOp() || comparison->getNumArgs() != 2)
    return std::nullopt;
  const auto *left = dyn_cast<clang::CXXTypeidExpr>(call->getArg(0)->IgnoreParenImpCasts());
  const auto *right = dyn_cast<clang::CXXTypeidExpr>(call->getArg(1)->IgnoreParenImpCasts());
  if (!left || !right || left->isPotentiallyEvaluated() || right->isPotentiallyEvaluated())
    return std::nullopt;
  const auto typeOf = [](const clang::CXXTypeidExpr *id) {
    const clang::QualType type = id->isTypeOperand() ? id->getTypeOperandSourceInfo()->getType()
                                                     : id->getExprOperand()->getType();
    return type.getNonReferenceType()->getCanonicalTypeUnqualified();
  };
  return (typeOf(left) == typeOf(right)) == (comparison->getOperator() == clang::OO_EqualEqual);
}

/// What a `std::integral_constant` converts to, or yields when it is called.
std::optional<int64_t> valueInType(const clang::CXXMethodDecl *method) {
  const auto *owner = dyn_cast<clang::ClassTemplateSpecializationDecl>(method->getParent());
  if (!owner || owner->getName() != "integral_constant" || owner->getTemplateArgs().size() != 2 ||
      !(llvm::isa<clang::CXXConversionDecl>(method) ||
        method->getOverloadedOperator() == clang::OO_Call))
    return std::nullopt;
  const clang::TemplateArgument &value = owner->getTemplateArgs()[1];
  return value.getKind() == clang::TemplateArgument::Integral ? value.getAsIntegral().tryExtValue()
                                                              : std::nullopt;
}

/// Whether a virtual call might run some other function than the one it names.
bool mayBeOverridden(const clang::CXXMethodDecl *method, const clang::Expr *object,
                     const clang::Expr *callee) {
  const auto *named = dyn_cast<clang::MemberExpr>(callee->IgnoreParens());
  return method->isVirtual() && !(named && named->hasQualifier()) &&
         method->getDevirtualizedMethod(object, false) != method;
}

} // namespace

Node BodyLowering::callTo(const clang::FunctionDecl *callee, Place place) {
  const Function *target = builder.function(callee);
  return {.op = Op::Call, .type = target->returnType, .place = place, .function = target};
}

void BodyLowering::addArguments(Node &call, const clang::FunctionDecl *callee,
                                llvm::ArrayRef<const clang::Expr *> arguments) {
  for (const auto [index, argument] : llvm::enumerate(arguments)) {
    const bool isDeclared = callee && index < callee->getNumParams();
    const bool byReference = isDeclared ? callee->getParamDecl(index)->getType()->isReferenceType()
                                        : call.op == Op::CallIndirect;
    call.operands.push_back(byReference ? expression(argument) : value(argument));
  }
}

std::optional<Node> BodyLowering::intrinsic(const clang::CallExpr *source, const Node *result) {
  const clang::FunctionDecl *callee = source->getDirectCallee();
  const Place place = placeOf(source);
  const llvm::StringRef name = callee->getIdentifier() ? callee->getName() : "";
  if (returnsItsArgument(callee) && source->getNumArgs() > 0)
    return expression(source->getArg(0));
  if (name == "__cudalint_assert" && source->getNumArgs() == 1)
    return make(Op::Assert, voidType, place, convert(value(source->getArg(0)), boolType));

  const auto *method = dyn_cast<clang::CXXMethodDecl>(callee);
  llvm::StringRef owner = method ? method->getParent()->getName() : "";
  if (owner.consume_front("__cuda_builtin_") && owner.consume_back("_t")) {
    if (!result)
      return coordinate(owner, name.take_back(), place);
    Node filled = step(Op::Sequence);
    for (const auto [index, axis] : llvm::enumerate(std::array{"x", "y", "z"}))
      if (std::optional<Node> built = coordinate(owner, axis, place))
        filled.operands.push_back(store(offset(*result, 4 * index), *built, built->type, place));
    return filled;
  }
  if (method && method->isTrivial() &&
      (method->isCopyAssignmentOperator() || method->isMoveAssignmentOperator())) {
    const auto *spelledOut = dyn_cast<clang::CXXMemberCallExpr>(source);
    const clang::Expr *target =
        spelledOut ? spelledOut->getImplicitObjectArgument() : source->getArg(0);
    // An empty base shares its byte with a member.
    if (method->getParent()->isEmpty())
      return make(Op::Sequence, bytePointer, placeOf(target),
                  expression(argumentsOf(source).back()), expression(target));
    return make(Op::Copy, builder.type(method->getFunctionObjectParameterType()), placeOf(target),
                expression(target), expression(argumentsOf(source).back()));
  }
  if (const std::optional<int64_t> value =
          method && builder.isSystem(method) ? valueInType(method) : std::nullopt) {
    const auto *spelledOut = dyn_cast<clang::CXXMemberCallExpr>(source);
    const Type *type = builder.type(source->getType());
    return make(
        Op::Sequence, type, place,
        expression(spelledOut ? spelledOut->getImplicitObjectArgument() : source->getArg(0)),
        integer(*value, type));
  }
  if (isPlaceholder(callee))
    return placeholderOperation(source, result);
  if (const std::optional<bool> isSame = comparesTypes(source))
    return integer(*isSame ? 1 : 0, boolType);
  if (callee->isConstexpr() && !method && builder.isSystem(callee) && source->getNumArgs() == 0)
    if (Node folded = constant(source); folded.op != Op::Unknown)
      return folded;
  return std::nullopt;
}

Node BodyLowering::call(const clang::CallExpr *source, const Node *result) {
  if (const auto *launched = dyn_cast<clang::CUDAKernelCallExpr>(source))
    return launch(launched);
  const clang::FunctionDecl *callee = source->getDirectCallee();
  llvm::ArrayRef<const clang::Expr *> arguments = argumentsOf(source);
  if (callee && callee->isDependentContext())
    return unresolvedCall(source, source->getCallee(), arguments);
  if (llvm::isa<clang::CXXPseudoDestructorExpr>(source->getCallee()->IgnoreParens()))
    return step(Op::Nothing);
  if (callee)
    if (std::optional<Node> special = intrinsic(source, result))
      return std::move(*special);

  Node called = callee ? callTo(callee, placeOf(source))
                       : make(Op::CallIndirect, yieldedType(source), placeOf(source),
                              value(source->getCallee()));
  const auto *method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(callee);
  const auto *memberCall = dyn_cast<clang::CXXMemberCallExpr>(source);
  const clang::Expr *object = memberCall ? memberCall->getImplicitObjectArgument() : nullptr;
  if (method && llvm::isa<clang::CXXOperatorCallExpr>(source) &&
      !method->isExplicitObjectMemberFunction())
    object = arguments.consume_front();
  if (const auto *named = dyn_cast<clang::MemberExpr>(source->getCallee()->IgnoreParenImpCasts());
      named && method && method->isStatic())
    called.text = builder.type(named->getBase()->IgnoreParenImpCasts()->getType())->name;
  if (method && object && method->isImplicitObjectMemberFunction()) {
    called.operands.push_back(expression(object));
    if (!builder.isSystem(method) && mayBeOverridden(method, object, source->getCallee())) {
      called.op = Op::Unknown;
      called.integer = static_cast<int64_t>(Reason::IndirectCall);
    }
  }
  addArguments(called, callee, arguments);
  if (result)
    called.operands.push_back(*result);
  return called;
}

/// What a lambda becomes as a function pointer. Clang leaves that function's body empty.
Node BodyLowering::forwardToLambda(const clang::CXXRecordDecl *closure) {
  Node called = closure->isGenericLambda()
                    ? unseen(Reason::IndirectCall, function->returnType, function->place)
                    : callTo(closure->getLambdaCallOperator(), function->place);
  if (!closure->getLambdaCallOperator()->isStatic())
    called.operands.push_back(integer(0, bytePointer));
  for (const Variable *parameter : function->parameters)
    called.operands.push_back(load(addressOf(parameter, {}), parameter->type, {}));
  if (!function->result)
    return step(Op::Return, std::move(called));
  called.operands.push_back(load(addressOf(function->result, {}), function->result->type, {}));
  return called;
}

Node BodyLowering::launch(const clang::CUDAKernelCallExpr *source) {
  const clang::FunctionDecl *kernel = source->getDirectCallee();
  Node result =
      make(Op::Launch, voidType, placeOf(source),
           kernel && !kernel->isDependentContext() ? reference(source->getCallee(), kernel)
                                                   : value(source->getCallee()));
  // Clang stores whatever stands for the configuration, which after an error is not always a call.
  const clang::Expr *configuration =
      retyped(llvm::cast<clang::Expr>(*std::next(source->child_begin())));
  llvm::ArrayRef<const clang::Expr *> parts;
  if (const auto *called = dyn_cast<clang::CallExpr>(configuration))
    parts = argumentsOf(called);
  // A launch from a kernel is configured by a call that takes the kernel and its arguments first.
  if (parts.size() == 6)
    parts = parts.drop_front(2);
  for (size_t index = 0; index < 4; ++index) {
    if (index >= parts.size())
      result.operands.push_back(make(Op::Unknown, index == 2 ? sizeType : bytePointer, {}));
    else
      result.operands.push_back(value(parts[index]));
  }
  addArguments(result, kernel, argumentsOf(source));
  return result;
}

} // namespace cudalint
