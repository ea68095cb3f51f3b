#include "frontend/lower/body_lowering.h"
#include "frontend/unknown/placeholders.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/ADT/bit.h>

namespace cudalint {

using llvm::dyn_cast;

namespace {

bool isAggregate(const clang::Expr *source) {
  const clang::QualType type = source->getType();
  return !type.isNull() && (type->isRecordType() || type->isArrayType());
}

std::string namesWithBases(clang::QualType type, ModuleBuilder &builder) {
  std::string names = builder.type(type)->name + "\n";
  if (const clang::CXXRecordDecl *record = type->getAsCXXRecordDecl();
      record && record->hasDefinition())
    for (const clang::CXXBaseSpecifier &base : record->bases())
      names += namesWithBases(base.getType(), builder);
  return names;
}

} // namespace

const Type *BodyLowering::yieldedType(const clang::Expr *source) {
  if (source->getType().isNull() || source->getType()->isPlaceholderType() ||
      source->isTypeDependent())
    return builder.type({});
  return source->isGLValue() || isAggregate(source) ? builder.pointerTo(source->getType())
                                                    : builder.type(source->getType());
}

Node BodyLowering::integer(int64_t number, const Type *type) {
  return with(number, make(Op::Integer, type ? type : sizeType, {}));
}

Node BodyLowering::addressOf(const Variable *variable, Place place) {
  return {.op = Op::VariableAddress, .type = bytePointer, .place = place, .variable = variable};
}

Node BodyLowering::load(Node address, const Type *type, Place place) {
  return make(Op::Load, type, place, std::move(address));
}

Node BodyLowering::convert(Node operand, const Type *type) {
  const Place place = operand.place;
  return operand.type == type ? std::move(operand)
                              : make(Op::Convert, type, place, std::move(operand));
}

Node BodyLowering::unknown(const clang::Expr *source, Reason reason) {
  Node result = unseen(reason, yieldedType(source), placeOf(source));
  for (const clang::Stmt *child : source->children())
    if (const auto *part = llvm::dyn_cast_or_null<clang::Expr>(child))
      result.operands.push_back(expression(part));
  return result;
}

Node BodyLowering::constant(const clang::Expr *source) {
  clang::Expr::EvalResult folded;
  const bool isKnown = !source->isValueDependent() && source->EvaluateAsRValue(folded, ast) &&
                       !folded.HasSideEffects;
  return constant(source, isKnown ? folded.Val : clang::APValue());
}

bool BodyLowering::isWorthFolding(const clang::Expr *source) const {
  const auto holdsCall = [](const auto &self, const clang::Stmt *part) -> bool {
    return part && (llvm::isa<clang::CallExpr>(part) ||
                    llvm::any_of(part->children(), std::bind_front(self, self)));
  };
  // On the host, the making of a size says how it was rounded. An error may hide a guessed type.
  return source->getType()->isRealFloatingType() ||
         (source->getType()->isIntegralOrEnumerationType() && function && !function->runsOnHost &&
          !function->hasMadeUpArguments && !builder.hasErrors() && holdsCall(holdsCall, source));
}

Node BodyLowering::constant(const clang::Expr *source, const clang::APValue &value) {
  Node result = make(Op::Unknown, builder.type(source->getType()), placeOf(source));
  if (value.isInt() && value.getInt().getBitWidth() <= 64) {
    result.op = Op::Integer;
    const llvm::APSInt &number = value.getInt();
    result.integer =
        number.isSigned() ? number.getSExtValue() : static_cast<int64_t>(number.getZExtValue());
  } else if (value.isFloat()) {
    llvm::APFloat number = value.getFloat();
    bool losesBits = false;
    number.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &losesBits);
    result.op = Op::Real;
    result.integer = llvm::bit_cast<int64_t>(number.convertToDouble());
  }
  return result;
}

Node BodyLowering::value(const clang::Expr *source) {
  const bool isUnconverted = source->getType().isNull() || source->isTypeDependent();
  source = retyped(source);
  if (isUnconverted && isPlaceholder(source->getType()))
    return payload(source);
  Node result = expression(source);
  if (!source->isGLValue() || !source->getType()->isScalarType())
    return result;
  return load(std::move(result), builder.type(source->getType()), placeOf(source));
}

Node BodyLowering::expression(const clang::Expr *source) {
  using clang::Stmt;
  using llvm::cast;
  source = retyped(source);
  if (const clang::Expr *lost = builder.retyper().behind(source))
    return hole(source, lost);
  if (const auto *full = dyn_cast<clang::ExprWithCleanups>(source))
    return with(
        1, make(Op::Scope, yieldedType(source), placeOf(source), expression(full->getSubExpr())));
  if (source->isPRValue() && isAggregate(source))
    return materialize(source, false);
  if (const auto *conversion = dyn_cast<clang::CastExpr>(source))
    return this->cast(conversion);
  if (const auto *called = dyn_cast<clang::CallExpr>(source))
    return call(called, nullptr);
  switch (source->getStmtClass()) {
  case Stmt::UnaryExprOrTypeTraitExprClass: {
    const auto *trait = cast<clang::UnaryExprOrTypeTraitExpr>(source);
    if (hasGuessedSize(trait->getTypeOfArgument()))
      return guessedSize(trait->getTypeOfArgument());
    Node size = constant(source);
    if (size.op == Op::Integer && trait->getKind() == clang::UETT_SizeOf &&
        trait->getTypeOfArgument()->isPointerType())
      size.op = Op::SizeOfPointer;
    return size;
  }
  case Stmt::IntegerLiteralClass:
  case Stmt::FloatingLiteralClass:
  case Stmt::CharacterLiteralClass:
  case Stmt::CXXBoolLiteralExprClass:
  case Stmt::TypeTraitExprClass:
  case Stmt::SizeOfPackExprClass:
  case Stmt::OffsetOfExprClass:
  case Stmt::CXXNoexceptExprClass:
  case Stmt::ConceptSpecializationExprClass:
  case Stmt::SourceLocExprClass:
    return constant(source);
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
  case Stmt::CXXScalarValueInitExprClass:
  case Stmt::ImplicitValueInitExprClass:
    return convert(integer(0), yieldedType(source));
  case Stmt::StringLiteralClass:
  case Stmt::PredefinedExprClass: {
    constexpr size_t longestKept = 256; // Enough for a format.
    const auto *literal = dyn_cast<clang::StringLiteral>(source);
    return {.op = Op::String,
            .type = bytePointer,
            .place = placeOf(source),
            .text = literal ? literal->getBytes().take_front(longestKept).str() : ""};
  }
  case Stmt::ConstantExprClass:
    if (Node folded = source->isPRValue() && isWorthFolding(source) ? constant(source) : Node();
        folded.op == Op::Integer)
      return folded;
    return expression(cast<clang::ConstantExpr>(source)->getSubExpr());
  case Stmt::SubstNonTypeTemplateParmExprClass:
    if (function && source->isPRValue() &&
        (source->getType()->isBooleanType() ? function->hasMadeUpArguments
                                            : function->hasMadeUpNumbers))
      return {.op = Op::Pure, .type = yieldedType(source), .text = placeOf(source).spelling()};
    return expression(cast<clang::SubstNonTypeTemplateParmExpr>(source)->getReplacement());
  case Stmt::CXXDefaultArgExprClass:
    return expression(cast<clang::CXXDefaultArgExpr>(source)->getExpr());
  case Stmt::CXXDefaultInitExprClass:
    return expression(cast<clang::CXXDefaultInitExpr>(source)->getExpr());
  case Stmt::CXXRewrittenBinaryOperatorClass:
    return expression(cast<clang::CXXRewrittenBinaryOperator>(source)->getSemanticForm());
  case Stmt::PseudoObjectExprClass:
    if (const clang::Expr *result = cast<clang::PseudoObjectExpr>(source)->getResultExpr())
      return expression(result);
    break;
  case Stmt::OpaqueValueExprClass:
    if (const clang::Expr *shared = cast<clang::OpaqueValueExpr>(source)->getSourceExpr())
      return expression(shared);
    break;
  case Stmt::InitListExprClass: {
    const auto *list = cast<clang::InitListExpr>(source);
    if (list->getNumInits() > 1 || source->containsErrors())
      break;
    return list->getNumInits() == 1 ? expression(list->getInit(0))
                                    : convert(integer(0), yieldedType(source));
  }
  case Stmt::MaterializeTemporaryExprClass: {
    const auto *temporary = cast<clang::MaterializeTemporaryExpr>(source);
    return materialize(temporary->getSubExpr(), temporary->getExtendingDecl() != nullptr);
  }
  case Stmt::CompoundLiteralExprClass:
    return materialize(cast<clang::CompoundLiteralExpr>(source)->getInitializer(), true);
  case Stmt::DeclRefExprClass:
    return reference(source, cast<clang::DeclRefExpr>(source)->getDecl());
  case Stmt::CXXThisExprClass:
    return thisPointer();
  case Stmt::MemberExprClass:
    return member(cast<clang::MemberExpr>(source));
  case Stmt::ArraySubscriptExprClass: {
    const auto *subscript = cast<clang::ArraySubscriptExpr>(source);
    Node base = value(subscript->getBase());
    return element(source, std::move(base), value(subscript->getIdx()),
                   subscript->getBase()->getType(), 1);
  }
  case Stmt::UnaryOperatorClass:
    return unary(cast<clang::UnaryOperator>(source));
  case Stmt::BinaryOperatorClass:
    return binary(cast<clang::BinaryOperator>(source));
  case Stmt::CompoundAssignOperatorClass:
    return compoundAssignment(cast<clang::CompoundAssignOperator>(source));
  case Stmt::ConditionalOperatorClass:
  case Stmt::BinaryConditionalOperatorClass: {
    const auto *choice = cast<clang::AbstractConditionalOperator>(source);
    return with(armRuledOutBy(choice->getCond()),
                make(Op::If, yieldedType(source), placeOf(source),
                     convert(value(choice->getCond()), boolType), expression(choice->getTrueExpr()),
                     expression(choice->getFalseExpr())));
  }
  case Stmt::StmtExprClass: {
    const clang::CompoundStmt *steps = cast<clang::StmtExpr>(source)->getSubStmt();
    Node scope = statement(steps);
    scope.type = yieldedType(source);
    if (!scope.operands.empty() && scope.operands.back().op == Op::Discard)
      scope.operands.back().op = Op::Sequence;
    return scope;
  }
  case Stmt::CXXNewExprClass:
    return allocate(cast<clang::CXXNewExpr>(source));
  case Stmt::CXXDeleteExprClass:
    return release(cast<clang::CXXDeleteExpr>(source));
  case Stmt::CXXThrowExprClass: {
    const clang::Expr *thrown = cast<clang::CXXThrowExpr>(source)->getSubExpr();
    Node result =
        make(Op::Throw, voidType, placeOf(source), thrown ? expression(thrown) : step(Op::Nothing));
    if (thrown && !thrown->isTypeDependent())
      result.text = namesWithBases(thrown->getType(), builder);
    return result;
  }
  default:
    break;
  }
  return source->containsErrors() ? unresolved(source) : unknown(source, Reason::UnmodelledCode);
}

std::optional<Node> BodyLowering::coordinate(llvm::StringRef variable, llvm::StringRef axis,
                                             Place place) {
  const auto which = llvm::StringSwitch<std::optional<Coordinate>>(variable)
                         .Case("threadIdx", Coordinate::ThreadIdx)
                         .Case("blockIdx", Coordinate::BlockIdx)
                         .Case("blockDim", Coordinate::BlockDim)
                         .Case("gridDim", Coordinate::GridDim)
                         .Default(std::nullopt);
  const size_t index = llvm::StringRef("xyz").find(axis);
  if (!which || axis.size() != 1 || index == llvm::StringRef::npos)
    return std::nullopt;
  return with(static_cast<int64_t>((3 * static_cast<size_t>(*which)) + index),
              make(Op::Coordinate, builder.type(ast.UnsignedIntTy), place));
}

Node BodyLowering::thisPointer() {
  if (aggregateUnderConstruction)
    return *aggregateUnderConstruction;
  if (!function || !function->isMethod)
    return make(Op::Unknown, bytePointer, {});
  const Variable *self = function->parameters.front();
  Node pointer = load(addressOf(self, {}), self->type, {});
  if (!capturedThis)
    return pointer;
  Node captured = offset(std::move(pointer), builder.offsetOf(capturedThis));
  return capturedThis->getType()->isPointerType()
             ? load(std::move(captured), builder.type(capturedThis->getType()), {})
             : std::move(captured);
}

Node BodyLowering::reference(const clang::Expr *source, const clang::ValueDecl *declaration) {
  const Place place = placeOf(source);
  if (const auto *named = dyn_cast<clang::FunctionDecl>(declaration))
    return {.op = Op::FunctionAddress,
            .type = bytePointer,
            .place = place,
            .function = builder.function(named)};
  if (llvm::isa<clang::EnumConstantDecl>(declaration))
    return constant(source);
  if (const auto *binding = dyn_cast<clang::BindingDecl>(declaration);
      binding && binding->getBinding() && !captures.contains(declaration))
    return expression(binding->getBinding());
  if (!llvm::isa<clang::VarDecl>(declaration) &&
      !(captures.contains(declaration) && function->isMethod))
    return unknown(source);
  Node address = storageOf(declaration, place);
  if (address.op == Op::VariableAddress)
    address.type = yieldedType(source);
  return address;
}

Node BodyLowering::storageOf(const clang::ValueDecl *declaration, Place place) {
  if (const clang::FieldDecl *captured = captures.lookup(declaration);
      captured && function->isMethod) {
    const Variable *self = function->parameters.front();
    return field(load(addressOf(self, {}), self->type, {}), captured, place);
  }
  const auto *declared = llvm::cast<clang::VarDecl>(declaration);
  if (declared->isNRVOVariable() && function && function->result &&
      declared->getDeclContext() == sourceFunction)
    return load(addressOf(function->result, place), function->result->type, place);
  const Variable *variable = builder.variable(declared);
  Node address = addressOf(variable, place);
  if (variable->isByAddress || variable->type->isReference)
    return load(std::move(address), variable->type, place);
  return address;
}

Node BodyLowering::field(Node base, const clang::FieldDecl *member, Place place) {
  if (member->isBitField())
    return make(Op::Pure, builder.pointerTo(member->getType()), place, std::move(base));
  Node address =
      with(static_cast<int64_t>(builder.offsetOf(member)),
           make(Op::Member, builder.pointerTo(member->getType()), place, std::move(base)));
  return member->getType()->isReferenceType()
             ? load(std::move(address), builder.type(member->getType()), place)
             : std::move(address);
}

Node BodyLowering::member(const clang::MemberExpr *source) {
  const auto *named = dyn_cast<clang::FieldDecl>(source->getMemberDecl());
  if (!named)
    return reference(source, source->getMemberDecl());
  return field(source->isArrow() ? value(source->getBase()) : expression(source->getBase()), named,
               placeOf(source));
}

Node BodyLowering::element(const clang::Expr *source, Node base, Node index,
                           clang::QualType pointer, int sign) {
  const Type *pointee = builder.type(pointer)->element;
  const uint64_t size = !pointee ? 0 : pointee->kind == Type::Kind::Void ? 1 : pointee->size;
  if (size == 0)
    return make(Op::Unknown, yieldedType(source), placeOf(source), std::move(base),
                std::move(index));
  // An array's own size has the same guess in it, but a buffer's has not.
  if (const auto *subscript = dyn_cast<clang::ArraySubscriptExpr>(source);
      pointer->isPointerType() && hasGuessedSize(pointer->getPointeeType()) &&
      !(subscript && subscript->getBase()->IgnoreParenImpCasts()->getType()->isConstantArrayType()))
    return with(sign, make(Op::Element, yieldedType(source), placeOf(source), std::move(base),
                           make(Op::Multiply, sizeType, {}, convert(std::move(index), sizeType),
                                guessedSize(pointer->getPointeeType()))));
  return with(
      sign * static_cast<int64_t>(size),
      make(Op::Element, yieldedType(source), placeOf(source), std::move(base), std::move(index)));
}

} // namespace cudalint
