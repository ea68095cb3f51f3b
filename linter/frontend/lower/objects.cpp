// The lives of objects: initialization, temporaries, destruction, `new` and `delete`.
#include "frontend/lower/body_lowering.h"
#include "frontend/unknown/placeholders.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {

using llvm::dyn_cast;

namespace {

/// Longer arrays are not built or destroyed element by element: their contents are unknown.
constexpr uint64_t longestFollowedArray = 32;

/// Skips what only marks or renames a value under construction.
const clang::Expr *skipWrappers(const clang::Expr *source) {
  source = source->IgnoreParens();
  if (const auto *bound = dyn_cast<clang::CXXBindTemporaryExpr>(source))
    return skipWrappers(bound->getSubExpr());
  if (const auto *constant = dyn_cast<clang::ConstantExpr>(source))
    return skipWrappers(constant->getSubExpr());
  if (const auto *argument = dyn_cast<clang::CXXDefaultArgExpr>(source))
    return skipWrappers(argument->getExpr());
  if (const auto *initializer = dyn_cast<clang::CXXDefaultInitExpr>(source))
    return skipWrappers(initializer->getExpr());
  if (const auto *literal = dyn_cast<clang::CompoundLiteralExpr>(source))
    return skipWrappers(literal->getInitializer());
  if (const auto *list = dyn_cast<clang::InitListExpr>(source);
      list && list->isSemanticForm() && list->isTransparent())
    return skipWrappers(list->getInit(0));
  if (const auto *cast = dyn_cast<clang::CastExpr>(source); cast && cast->isPRValue())
    if (cast->getCastKind() == clang::CK_NoOp ||
        cast->getCastKind() == clang::CK_ConstructorConversion ||
        cast->getCastKind() == clang::CK_UserDefinedConversion ||
        cast->getCastKind() == clang::CK_LValueToRValue)
      return skipWrappers(cast->getSubExpr());
  return source;
}

/// After an error, Clang leaves an initializer as it was written.
bool isUnconverted(const clang::Expr *source, clang::QualType type) {
  const clang::QualType actual = source->getType();
  return actual.isNull() || type.isNull() || source->isTypeDependent() ||
         (source->containsErrors() &&
          actual->getCanonicalTypeUnqualified() !=
              type.getNonReferenceType()->getCanonicalTypeUnqualified());
}

} // namespace

Node BodyLowering::offset(Node address, uint64_t bytes) {
  const Place place = address.place;
  return with(static_cast<int64_t>(bytes),
              make(Op::Member, bytePointer, place, std::move(address)));
}

Node BodyLowering::store(Node address, Node stored, const Type *type, Place place) {
  return make(Op::Store, bytePointer, place, std::move(address), convert(std::move(stored), type));
}

Node BodyLowering::initialize(const Node &target, clang::QualType type, const clang::Expr *source) {
  if (!source)
    return step(Op::Nothing);
  if (isUnconverted(source, type)) {
    const clang::Expr *converted = builder.retyper().initializer(type, source, sourceFunction);
    if (!converted)
      return step(Op::Unknown, unresolved(source), target);
    source = converted;
  }
  if (type->isReferenceType())
    return store(target, expression(source), builder.type(type), target.place);
  if (type->isRecordType() || type->isArrayType())
    return initializeAggregate(target, source);
  return store(target, value(source), builder.type(type), target.place);
}

Node BodyLowering::initializeAggregate(const Node &target, const clang::Expr *source) {
  source = skipWrappers(retyped(skipWrappers(source)));
  const Type *type = builder.type(source->getType());
  const Place place = placeOf(source);
  if (const auto *full = dyn_cast<clang::ExprWithCleanups>(source))
    return with(1, step(Op::Scope, initializeAggregate(target, full->getSubExpr())));
  if (const auto *constructed = dyn_cast<clang::CXXConstructExpr>(source))
    return construct(target, source->getType(), constructed);
  if (const auto *called = dyn_cast<clang::CallExpr>(source);
      called && source->isPRValue() && !source->isTypeDependent())
    return call(called, &target);
  if (const auto *list = dyn_cast<clang::InitListExpr>(source);
      list && !list->getType()->isVoidType())
    return initializeFromList(target, source, list->inits(), list->getInitializedFieldInUnion());
  if (const auto *list = dyn_cast<clang::CXXParenListInitExpr>(source))
    return initializeFromList(target, source, list->getInitExprs(),
                              list->getInitializedFieldInUnion());
  if (const auto *lambda = dyn_cast<clang::LambdaExpr>(source))
    return closure(target, lambda);
  if (llvm::isa<clang::ImplicitValueInitExpr, clang::CXXScalarValueInitExpr>(source))
    return make(Op::Clear, type, place, target);
  if (const auto *copied = dyn_cast<clang::ArrayInitLoopExpr>(source))
    return make(Op::Copy, type, place, target, expression(copied->getCommonExpr()));
  if (const auto *list = dyn_cast<clang::CXXStdInitializerListExpr>(source)) {
    const Type *array = builder.type(list->getSubExpr()->getType());
    const uint64_t count =
        array->element && array->element->size ? array->size / array->element->size : 0;
    return step(Op::Sequence, store(target, expression(list->getSubExpr()), bytePointer, place),
                store(offset(target, 8), integer(static_cast<int64_t>(count)), sizeType, place));
  }
  if (const auto *choice = dyn_cast<clang::ConditionalOperator>(source);
      choice && source->isPRValue())
    return step(Op::If, convert(value(choice->getCond()), boolType),
                initializeAggregate(target, choice->getTrueExpr()),
                initializeAggregate(target, choice->getFalseExpr()));
  if (const auto *comma = dyn_cast<clang::BinaryOperator>(source); comma && comma->isCommaOp())
    return step(Op::Sequence, discard(comma->getLHS()),
                initializeAggregate(target, comma->getRHS()));
  if (source->isGLValue() && !llvm::isa<clang::StringLiteral>(source))
    return make(Op::Copy, type, place, target, expression(source));
  Node rest = source->containsErrors() ? unresolved(source) : unknown(source);
  return step(Op::Unknown, std::move(rest), target);
}

Node BodyLowering::initializeFromList(const Node &target, const clang::Expr *source,
                                      llvm::ArrayRef<const clang::Expr *> parts,
                                      const clang::FieldDecl *unionField) {
  const Type *type = builder.type(source->getType());
  Node result = step(Op::Sequence, make(Op::Clear, type, placeOf(source), target));
  if (const clang::ArrayType *array = ast.getAsArrayType(source->getType())) {
    if (parts.size() > longestFollowedArray ||
        (!parts.empty() && parts.front()->getType()->isArrayType() &&
         llvm::isa<clang::StringLiteral>(parts.front()->IgnoreParens())))
      return step(Op::Unknown, target);
    for (const auto [index, part] : llvm::enumerate(parts))
      result.operands.push_back(
          initialize(offset(target, index * type->element->size), array->getElementType(), part));
    return result;
  }
  const clang::CXXRecordDecl *record = source->getType()->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition())
    return step(Op::Unknown, target);
  for (const clang::CXXBaseSpecifier &base : record->bases())
    if (!parts.empty())
      result.operands.push_back(
          initialize(offset(target, builder.offsetOf(record, base).value_or(0)), base.getType(),
                     parts.consume_front()));
  for (const clang::FieldDecl *member : record->fields()) {
    if (parts.empty() || member->isUnnamedBitField() || (unionField && member != unionField))
      continue;
    const clang::Expr *part = parts.consume_front();
    const llvm::SaveAndRestore self(aggregateUnderConstruction,
                                    llvm::isa_and_nonnull<clang::CXXDefaultInitExpr>(part)
                                        ? &target
                                        : aggregateUnderConstruction);
    if (!member->isBitField())
      result.operands.push_back(
          initialize(offset(target, builder.offsetOf(member)), member->getType(), part));
  }
  return result;
}

Node BodyLowering::construct(const Node &target, clang::QualType type,
                             const clang::CXXConstructExpr *source) {
  const clang::CXXConstructorDecl *constructor = source->getConstructor();
  const Type *built = builder.type(type);
  const Place place = placeOf(source);
  Node result = step(Op::Sequence);
  if (source->requiresZeroInitialization())
    result.operands.push_back(make(Op::Clear, built, place, target));
  if (constructor->isTrivial() && constructor->isDefaultConstructor())
    return result;
  if (const clang::ArrayType *array = ast.getAsArrayType(type)) {
    const uint64_t stride = built->element->size;
    if (stride == 0 || built->size == 0 || built->size / stride > longestFollowedArray)
      return step(Op::Unknown, target);
    for (uint64_t bytes = 0; bytes < built->size; bytes += stride)
      result.operands.push_back(construct(offset(target, bytes), array->getElementType(), source));
    return result;
  }
  if (source->isElidable())
    if (const auto *temporary = dyn_cast<clang::MaterializeTemporaryExpr>(source->getArg(0)))
      return initializeAggregate(target, temporary->getSubExpr());
  if (constructor->isTrivial() && constructor->isCopyOrMoveConstructor())
    return constructor->getParent()->isEmpty()
               ? expression(source->getArg(0))
               : make(Op::Copy, built, place, target, expression(source->getArg(0)));
  if (isPlaceholder(constructor))
    return constructPlaceholder(target, source);
  Node called = callTo(constructor, place);
  called.operands.push_back(target);
  addArguments(called, constructor, {source->getArgs(), source->getNumArgs()});
  result.operands.push_back(std::move(called));
  return result;
}

Node BodyLowering::closure(const Node &target, const clang::LambdaExpr *source) {
  Node result = step(Op::Sequence, lostCaptures(source));
  if (!source->getCallOperator()->isDependentContext())
    builder.function(source->getCallOperator());
  for (const auto [member, captured] :
       llvm::zip(source->getLambdaClass()->fields(), source->capture_inits()))
    result.operands.push_back(
        initialize(offset(target, builder.offsetOf(member)), member->getType(), captured));
  return result;
}

Node BodyLowering::materialize(const clang::Expr *source, bool outlivesExpression) {
  const clang::QualType type = source->getType();
  const Place place = placeOf(source);
  const Variable *variable = builder.temporary(builder.type(type), place);
  Node address = addressOf(variable, place);
  address.type = builder.pointerTo(type);
  Node result =
      make(Op::Sequence, address.type, place,
           Node{.op = Op::Declare, .type = voidType, .place = place, .variable = variable},
           initialize(address, type, source));
  if (type.isDestructedType())
    result.operands.push_back(
        with(outlivesExpression ? 1 : 0, step(Op::Defer, destroy(address, type, place))));
  result.operands.push_back(std::move(address));
  return result;
}

Node BodyLowering::destroy(const Node &address, clang::QualType type, Place place) {
  Node result = step(Op::Sequence);
  if (!type.isDestructedType())
    return result;
  if (const clang::ArrayType *array = ast.getAsArrayType(type)) {
    const Type *whole = builder.type(type);
    const uint64_t stride = whole->element->size;
    if (stride == 0 || whole->size == 0 || whole->size / stride > longestFollowedArray)
      return step(Op::Unknown, address);
    for (uint64_t bytes = whole->size; bytes > 0; bytes -= stride)
      result.operands.push_back(
          destroy(offset(address, bytes - stride), array->getElementType(), place));
    return result;
  }
  const clang::CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !record->getDestructor())
    return step(Op::Unknown, address);
  Node called = callTo(record->getDestructor(), place);
  called.operands.push_back(address);
  return called;
}

Node BodyLowering::allocate(const clang::CXXNewExpr *source) {
  const clang::QualType type = source->getAllocatedType();
  const Type *pointer = builder.type(source->getType());
  const Place place = placeOf(source);
  const clang::FunctionDecl *allocator = source->getOperatorNew();
  if (!allocator || builder.type(type)->size == 0)
    return unknown(source);
  Node bytes = hasGuessedSize(type) ? guessedSize(type)
                                    : integer(static_cast<int64_t>(builder.type(type)->size));
  if (const clang::Expr *count = source->getArraySize().value_or(nullptr))
    bytes = make(Op::Multiply, sizeType, place, convert(value(count), sizeType), std::move(bytes));
  Node memory;
  if (allocator->isReservedGlobalPlacementOperator()) {
    memory = value(source->getPlacementArg(0));
  } else if (builder.isSystem(allocator)) {
    memory = with(source->isArray() ? 1 : 0, make(Op::New, pointer, place, std::move(bytes)));
  } else {
    memory = callTo(allocator, place);
    memory.operands.push_back(std::move(bytes));
    for (const clang::Expr *argument : source->placement_arguments())
      memory.operands.push_back(value(argument));
  }
  if (!source->getInitializer())
    return memory;
  if (memory.op == Op::New)
    memory.text = "()";
  const Variable *holder = builder.temporary(pointer, place);
  const Node object = load(addressOf(holder, {}), pointer, place);
  return make(
      Op::Sequence, pointer, place, Node{.op = Op::Declare, .type = voidType, .variable = holder},
      store(addressOf(holder, {}), std::move(memory), pointer, place),
      source->isArray() ? step(Op::Nothing) : initialize(object, type, source->getInitializer()),
      object);
}

Node BodyLowering::release(const clang::CXXDeleteExpr *source) {
  const clang::FunctionDecl *deallocator = source->getOperatorDelete();
  if (!deallocator || source->isTypeDependent() || source->getArgument()->isTypeDependent())
    return unknown(source);
  const Type *pointer = builder.type(source->getArgument()->getType());
  const Place place = placeOf(source);
  const Variable *holder = builder.temporary(pointer, place);
  const Node object = load(addressOf(holder, {}), pointer, placeOf(source->getArgument()));
  const clang::QualType type = source->getDestroyedType();
  const clang::CXXRecordDecl *record = type.isNull() ? nullptr : type->getAsCXXRecordDecl();
  Node destruction = step(Op::Nothing);
  if (record && type.isDestructedType())
    destruction = source->isArrayForm() || record->isPolymorphic() ? step(Op::Unknown, object)
                                                                   : destroy(object, type, place);
  Node freed = with(source->isArrayForm() ? 1 : 0, make(Op::Delete, voidType, place));
  if (!builder.isSystem(deallocator))
    freed = callTo(deallocator, place);
  freed.operands.push_back(object);
  return step(Op::Sequence, Node{.op = Op::Declare, .type = voidType, .variable = holder},
              store(addressOf(holder, {}), value(source->getArgument()), pointer, place),
              step(Op::If, convert(object, boolType),
                   step(Op::Sequence, std::move(destruction), std::move(freed)),
                   step(Op::Nothing)));
}

Node BodyLowering::memberInitializers(const clang::CXXConstructorDecl *constructor) {
  Node result = step(Op::Sequence);
  for (const clang::CXXCtorInitializer *part : constructor->inits()) {
    uint64_t bytes = 0;
    clang::QualType type = part->getInit()->getType();
    if (const clang::IndirectFieldDecl *path = part->getIndirectMember()) {
      for (const clang::NamedDecl *link : path->chain())
        bytes += builder.offsetOf(llvm::cast<clang::FieldDecl>(link));
    } else if (const clang::FieldDecl *member = part->getMember()) {
      bytes = builder.offsetOf(member);
    } else if (part->isBaseInitializer()) {
      for (const clang::CXXBaseSpecifier &base : constructor->getParent()->bases())
        if (ast.hasSameUnqualifiedType(base.getType(), clang::QualType(part->getBaseClass(), 0)))
          bytes = builder.offsetOf(constructor->getParent(), base).value_or(0);
    }
    const clang::FieldDecl *member = part->getAnyMember();
    if (member && member->isBitField())
      continue;
    Node target = offset(thisPointer(), bytes);
    target.place = builder.place(part->getSourceRange());
    if (const auto *inherited = dyn_cast<clang::CXXInheritedCtorInitExpr>(part->getInit())) {
      Node forwarded = callTo(inherited->getConstructor(), target.place);
      forwarded.operands.push_back(std::move(target));
      for (const Variable *parameter : llvm::drop_begin(function->parameters))
        forwarded.operands.push_back(load(addressOf(parameter, {}), parameter->type, {}));
      result.operands.push_back(std::move(forwarded));
    } else {
      result.operands.push_back(
          initialize(target, member ? member->getType() : type, part->getInit()));
    }
  }
  return result;
}

Node BodyLowering::memberDestructors(const clang::CXXDestructorDecl *destructor) {
  const clang::CXXRecordDecl *record = destructor->getParent();
  Node result = step(Op::Sequence);
  if (record->isUnion())
    return result;
  for (const clang::CXXBaseSpecifier &base : record->bases())
    if (const std::optional<uint64_t> bytes = builder.offsetOf(record, base))
      result.operands.push_back(destroy(offset(thisPointer(), *bytes), base.getType(), {}));
  for (const clang::FieldDecl *member : record->fields())
    result.operands.push_back(
        destroy(offset(thisPointer(), builder.offsetOf(member)), member->getType(), {}));
  std::ranges::reverse(result.operands);
  return result;
}

} // namespace cudalint
