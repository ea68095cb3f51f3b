#include "frontend/lower/body_lowering.h"
#include "frontend/unknown/placeholders.h"

namespace cudalint {

using llvm::dyn_cast;

namespace {

std::optional<Op> operation(clang::BinaryOperatorKind kind) {
  switch (kind) {
  case clang::BO_Add:
    return Op::Add;
  case clang::BO_Sub:
    return Op::Subtract;
  case clang::BO_Mul:
    return Op::Multiply;
  case clang::BO_Div:
    return Op::Divide;
  case clang::BO_Rem:
    return Op::Remainder;
  case clang::BO_Shl:
    return Op::ShiftLeft;
  case clang::BO_Shr:
    return Op::ShiftRight;
  case clang::BO_And:
    return Op::BitAnd;
  case clang::BO_Or:
    return Op::BitOr;
  case clang::BO_Xor:
    return Op::BitXor;
  case clang::BO_LT:
    return Op::Less;
  case clang::BO_LE:
    return Op::LessEqual;
  case clang::BO_GT:
    return Op::Greater;
  case clang::BO_GE:
    return Op::GreaterEqual;
  case clang::BO_EQ:
    return Op::Equal;
  case clang::BO_NE:
    return Op::NotEqual;
  case clang::BO_LAnd:
    return Op::And;
  case clang::BO_LOr:
    return Op::Or;
  default:
    return std::nullopt;
  }
}

} // namespace

Node BodyLowering::read(const clang::CastExpr *source) {
  const clang::Expr *operand = source->getSubExpr()->IgnoreParens();
  const Type *type = builder.type(source->getType());
  const auto *axis = dyn_cast<clang::MemberExpr>(operand);
  const auto *named =
      dyn_cast<clang::DeclRefExpr>(axis ? axis->getBase()->IgnoreParenImpCasts() : operand);
  const auto *variable = named ? dyn_cast<clang::VarDecl>(named->getDecl()) : nullptr;
  if (variable && variable->getIdentifier()) {
    const bool isSystem = !variable->hasLocalStorage() && builder.isSystem(variable);
    if (isSystem && variable->getName() == "warpSize")
      return integer(32, type);
    if (isSystem && axis)
      if (std::optional<Node> built =
              coordinate(variable->getName(), axis->getMemberDecl()->getName(), placeOf(source)))
        return std::move(*built);
    // A lambda may read its function's constants without capturing them.
    const bool isForeign = variable->hasLocalStorage() &&
                           variable->getDeclContext() != sourceFunction &&
                           !captures.contains(variable);
    if (isSystem || isForeign)
      if (Node folded = constant(source); folded.op != Op::Unknown)
        return folded;
  }
  return with(operand->getType().isVolatileQualified() ? 1 : 0,
              load(expression(operand), type, placeOf(source)));
}

Node BodyLowering::baseCast(const clang::CastExpr *source) {
  const bool goesDown = source->getCastKind() == clang::CK_BaseToDerived;
  clang::QualType derived = goesDown ? source->getType() : source->getSubExpr()->getType();
  if (derived->isPointerType())
    derived = derived->getPointeeType();
  int64_t bytes = 0;
  for (const clang::CXXBaseSpecifier *base : source->path()) {
    const std::optional<uint64_t> baseOffset =
        builder.offsetOf(derived->getAsCXXRecordDecl(), *base);
    if (!baseOffset)
      return unknown(source);
    bytes += static_cast<int64_t>(*baseOffset);
    derived = base->getType();
  }
  return with(goesDown ? -bytes : bytes, make(Op::Member, yieldedType(source), placeOf(source),
                                              expression(source->getSubExpr())));
}

Node BodyLowering::cast(const clang::CastExpr *source) {
  const clang::Expr *operand = source->getSubExpr();
  switch (source->getCastKind()) {
  case clang::CK_LValueToRValue:
    return read(source);
  case clang::CK_ToVoid:
    return with(1, make(Op::Discard, voidType, placeOf(source), value(operand)));
  case clang::CK_DerivedToBase:
  case clang::CK_UncheckedDerivedToBase:
  case clang::CK_BaseToDerived:
    return baseCast(source);
  case clang::CK_NullToPointer:
    return integer(0, yieldedType(source));
  case clang::CK_NoOp:
  case clang::CK_UserDefinedConversion:
  case clang::CK_FunctionToPointerDecay:
  case clang::CK_BuiltinFnToFnPtr:
    return expression(operand);
  case clang::CK_BitCast:
  case clang::CK_LValueBitCast:
  case clang::CK_AddressSpaceConversion:
  case clang::CK_ArrayToPointerDecay:
  case clang::CK_IntegralCast:
  case clang::CK_IntegralToBoolean:
  case clang::CK_IntegralToFloating:
  case clang::CK_IntegralToPointer:
  case clang::CK_FloatingCast:
  case clang::CK_FloatingToBoolean:
  case clang::CK_FloatingToIntegral:
  case clang::CK_PointerToBoolean:
  case clang::CK_PointerToIntegral:
    return make(Op::Convert, yieldedType(source), placeOf(source), expression(operand));
  case clang::CK_Dependent:
    return convert(value(operand), builder.type(source->getType()));
  default:
    return make(Op::Pure, yieldedType(source), placeOf(source), value(operand));
  }
}

Node BodyLowering::unary(const clang::UnaryOperator *source) {
  const clang::Expr *operand = source->getSubExpr();
  const Type *type = builder.type(source->getType());
  const Place place = placeOf(source);
  if (source->isIncrementDecrementOp()) {
    Node old = make(Op::OldValue, type, place);
    Node next = type->isPointer() ? element(source, std::move(old), integer(1), source->getType(),
                                            source->isIncrementOp() ? 1 : -1)
                                  : make(source->isIncrementOp() ? Op::Add : Op::Subtract, type,
                                         place, std::move(old), convert(integer(1), type));
    next.type = type;
    return with(source->isPostfix() ? 1 : 0, make(Op::Update, yieldedType(source), placeOf(operand),
                                                  expression(operand), std::move(next)));
  }
  switch (source->getOpcode()) {
  case clang::UO_AddrOf:
    return make(Op::Convert, type, place, expression(operand));
  case clang::UO_Deref:
    return make(Op::Convert, yieldedType(source), place, value(operand));
  case clang::UO_Plus:
    return value(operand);
  case clang::UO_Minus:
    return make(Op::Negate, type, place, value(operand));
  case clang::UO_Not:
    return make(Op::Complement, type, place, value(operand));
  case clang::UO_LNot:
    return make(Op::Not, boolType, place, convert(value(operand), boolType));
  default:
    return unknown(source);
  }
}

Node BodyLowering::binary(const clang::BinaryOperator *source) {
  const clang::Expr *left = source->getLHS();
  const clang::Expr *right = source->getRHS();
  const Place place = placeOf(source);
  if (source->isCommaOp())
    return make(Op::Sequence, yieldedType(source), place, discard(left), expression(right));
  if (source->isAssignmentOp() && !left->getType()->isRecordType())
    return store(expression(left), value(right), builder.type(left->getType()), placeOf(left));
  const std::optional<Op> op = operation(source->getOpcode());
  if (!op)
    return unknown(source);
  if (source->isLogicalOp())
    return make(*op, boolType, place, convert(value(left), boolType),
                convert(value(right), boolType));
  if (source->isAdditiveOp() && right->getType()->isPointerType() &&
      !left->getType()->isPointerType())
    std::swap(left, right);
  if (!source->isAdditiveOp() || !left->getType()->isPointerType())
    return make(*op, builder.type(source->getType()), place, value(left), value(right));
  Node result = element(source, value(left), value(right), left->getType(), 1);
  if (right->getType()->isPointerType() && hasGuessedSize(right->getType()->getPointeeType()))
    return make(Op::Pure, result.type, place, value(left), value(right));
  if (result.op == Op::Element && right->getType()->isPointerType())
    result.op = Op::Difference;
  else if (op == Op::Subtract)
    result.integer = -result.integer;
  return result;
}

Node BodyLowering::compoundAssignment(const clang::CompoundAssignOperator *source) {
  const clang::Expr *left = source->getLHS();
  const Type *type = builder.type(left->getType());
  const Place place = placeOf(source);
  const Op op = operation(clang::BinaryOperator::getOpForCompoundAssignment(source->getOpcode()))
                    .value_or(Op::Pure);
  Node old = make(Op::OldValue, type, placeOf(left));
  Node next;
  if (type->isPointer()) {
    next = element(source, std::move(old), value(source->getRHS()), left->getType(),
                   op == Op::Add ? 1 : -1);
    next.type = type;
  } else {
    next = convert(make(op, builder.type(source->getComputationResultType()), place,
                        convert(std::move(old), builder.type(source->getComputationLHSType())),
                        value(source->getRHS())),
                   type);
  }
  return make(Op::Update, yieldedType(source), placeOf(left), expression(left), std::move(next));
}

} // namespace cudalint
