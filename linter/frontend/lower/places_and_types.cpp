#include "frontend/lower/module_builder.h"
#include "frontend/unknown/placeholders.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <array>
#include <clang/Sema/Sema.h>

namespace cudalint {
namespace {

bool isStatusEnum(const clang::EnumDecl *enumeration) {
  static constexpr std::array names{
      "cudaError",        "cudaError_t",      "cudaError_enum", "CUresult",     "cublasStatus_t",
      "cudnnStatus_t",    "cufftResult_t",    "cufftResult",    "curandStatus", "curandStatus_t",
      "cusparseStatus_t", "cusolverStatus_t", "ncclResult_t"};
  const clang::TypedefNameDecl *alias = enumeration->getTypedefNameForAnonDecl();
  return llvm::is_contained(names, alias ? alias->getName() : enumeration->getName());
}

bool hasLayout(const clang::RecordDecl *record) {
  const clang::RecordDecl *definition = record ? record->getDefinition() : nullptr;
  return definition && definition->isCompleteDefinition() && !definition->isInvalidDecl() &&
         !definition->isDependentType();
}

bool hasSize(clang::QualType type) {
  if (type->isDependentType() || type->isUndeducedType() || type->isPlaceholderType() ||
      type->containsErrors() || type->isFunctionType() || type->isIncompleteType() ||
      !type->isConstantSizeType())
    return false;
  const clang::Type *base = type->getBaseElementTypeUnsafe();
  return !base->isRecordType() || hasLayout(base->getAsRecordDecl());
}

/// A library's function object, such as `std::less`, runs no code but its own.
bool mayRunUsersCode(const clang::CXXRecordDecl *record, const ModuleBuilder &builder) {
  if (builder.isSystem(record))
    return record->isInStdNamespace() && record->getIdentifier() &&
           llvm::is_contained({"function", "move_only_function", "packaged_task", "_Bind"},
                              record->getName());
  return !record->getDefinition()
              ->lookup(builder.context().DeclarationNames.getCXXOperatorName(clang::OO_Call))
              .empty();
}

void addNumbers(llvm::ArrayRef<clang::TemplateArgument> arguments, std::vector<int64_t> &numbers) {
  for (const clang::TemplateArgument &argument : arguments)
    if (argument.getKind() == clang::TemplateArgument::Pack)
      addNumbers(argument.pack_elements(), numbers);
    else if (argument.getKind() == clang::TemplateArgument::Integral)
      numbers.push_back(argument.getAsIntegral().tryExtValue().value_or(INT64_MAX));
}

} // namespace

ModuleBuilder::ModuleBuilder(const ParsedUnit &unit, Module &module)
    : sema(*unit.sema), ast(sema.Context), placeholders(*unit.placeholders),
      retyping(sema, placeholders), module(module), tokens(*unit.tokens) {
  file(ast.getSourceManager().getMainFileID());
  for (const clang::SourceLocation location : unit.errors)
    if (const Place error = place(location))
      errors.push_back(error);
}

const SourceFile *ModuleBuilder::file(clang::FileID id) {
  const auto [slot, isNew] = files.try_emplace(id, nullptr);
  if (!isNew)
    return slot->second;
  const clang::SourceManager &sources = ast.getSourceManager();
  const clang::OptionalFileEntryRef entry = sources.getFileEntryRefForID(id);
  if (!entry || sources.isInSystemHeader(sources.getLocForStartOfFile(id)))
    return nullptr;
  llvm::SmallString<256> path(entry->getName());
  std::ignore = llvm::sys::fs::make_absolute(path);
  llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true);
  for (const SourceFile &known : module.files)
    if (known.path == path.str())
      return slot->second = &known;
  return slot->second = &module.files.emplace_back(
             SourceFile{path.str().str(), sources.getBufferData(id).str()});
}

Place ModuleBuilder::place(clang::SourceRange range) {
  if (range.isInvalid())
    return {};
  const clang::SourceManager &sources = ast.getSourceManager();
  // Text that a macro's body supplies stands where the macro is used.
  const clang::SourceLocation begin = sources.getFileLoc(range.getBegin());
  const auto [id, offset] = sources.getDecomposedLoc(begin);
  const SourceFile *source = file(id);
  if (!source)
    return {};
  clang::SourceLocation last = range.getEnd();
  while (last.isMacroID())
    last = sources.isMacroArgExpansion(last) ? sources.getImmediateSpellingLoc(last)
                                             : sources.getImmediateExpansionRange(last).getEnd();
  if (range.getBegin().isMacroID() && begin == sources.getExpansionLoc(range.getBegin()))
    last = sources.getExpansionRange(range.getEnd()).getEnd();
  if (sources.getFileID(last) != id || last < begin)
    last = begin;
  return {source, offset,
          sources.getFileOffset(last) +
              clang::Lexer::MeasureTokenLength(last, sources, ast.getLangOpts())};
}

bool ModuleBuilder::isSystem(const clang::Decl *declaration) const {
  const clang::SourceManager &sources = ast.getSourceManager();
  const clang::SourceLocation location = declaration->getLocation();
  return location.isInvalid() || sources.isInSystemHeader(sources.getExpansionLoc(location));
}

const Type *ModuleBuilder::type(clang::QualType source) {
  source = source.isNull() ? ast.DependentTy : source.getCanonicalType().getUnqualifiedType();
  if (const Type *known = types.lookup(source.getAsOpaquePtr()))
    return known;
  Type &target = module.types.emplace_back();
  types[source.getAsOpaquePtr()] = &target;
  describeType(source, target);
  return &target;
}

const Type *ModuleBuilder::pointerTo(clang::QualType pointee) {
  return type(ast.getPointerType(pointee.isNull() ? ast.VoidTy : pointee.getNonReferenceType()));
}

void ModuleBuilder::describeType(clang::QualType source, Type &target) {
  target.name = source.getAsString(ast.getPrintingPolicy());
  if (hasSize(source)) {
    target.size = ast.getTypeSize(source) / 8;
    target.alignment = std::max(1U, ast.getTypeAlign(source) / 8);
  }
  if (source->isVoidType()) {
    target.kind = Type::Kind::Void;
  } else if (source->isBooleanType()) {
    target.kind = Type::Kind::Bool;
  } else if (source->isIntegralOrEnumerationType() && target.size > 0 && target.size <= 8) {
    target.kind = Type::Kind::Integer;
    target.isSigned = source->isSignedIntegerOrEnumerationType();
    const clang::EnumDecl *enumeration = source->getAsEnumDecl();
    target.isEnum = enumeration != nullptr;
    target.isStatus = enumeration && isStatusEnum(enumeration);
  } else if (source->isRealFloatingType()) {
    target.kind = Type::Kind::Real;
  } else if (source->isPointerType() || source->isReferenceType() || source->isNullPtrType()) {
    const clang::QualType pointee = source->isNullPtrType() ? ast.VoidTy : source->getPointeeType();
    target.kind = Type::Kind::Pointer;
    target.size = target.alignment = 8;
    target.isReference = source->isReferenceType();
    target.pointsToConst = pointee.isConstQualified();
    target.element = type(pointee);
  } else if (const clang::ArrayType *array = ast.getAsArrayType(source)) {
    target.kind = Type::Kind::Array;
    target.element = type(array->getElementType());
    target.isGuessed = target.element->isGuessed;
  } else if (const clang::RecordDecl *record = source->getAsRecordDecl()) {
    describeRecord(record, target);
  }
}

void ModuleBuilder::describeRecord(const clang::RecordDecl *record, Type &target) {
  target.kind = Type::Kind::Record;
  const auto *instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(record);
  if (instance && instance->getTemplateArgs().size() > 0 &&
      instance->getTemplateArgs()[0].getKind() == clang::TemplateArgument::Type)
    target.element = type(instance->getTemplateArgs()[0].getAsType());
  if (instance)
    addNumbers(instance->getTemplateArgs().asArray(), target.numbers);
  if (const auto *declared = llvm::dyn_cast<clang::CXXRecordDecl>(record);
      declared && hasLayout(declared)) {
    target.isCallable = mayRunUsersCode(declared, *this);
    target.hasShallowCopy = declared->hasUserDeclaredDestructor() &&
                            declared->hasTrivialCopyConstructor() &&
                            !declared->hasUserDeclaredMoveConstructor();
    if (declared->isLambda() && !declared->isGenericLambda() && !declared->isDependentContext())
      target.callOperator = function(declared->getLambdaCallOperator());
  }
  // The insides of library classes are never named, and would bring in many more types.
  if (!isSystem(record) || record->getDeclContext()->getRedeclContext()->isTranslationUnit())
    addFields(record, 0, target);
  target.isGuessed =
      isPlaceholder(record) ||
      llvm::any_of(target.fields, [](const Type::Field &field) { return field.type->isGuessed; });
}

void ModuleBuilder::addFields(const clang::RecordDecl *record, uint64_t offset, Type &target) {
  if (!hasLayout(record))
    return;
  record = record->getDefinition();
  if (const auto *derived = llvm::dyn_cast<clang::CXXRecordDecl>(record))
    for (const clang::CXXBaseSpecifier &base : derived->bases())
      if (const std::optional<uint64_t> baseOffset = offsetOf(derived, base))
        addFields(base.getType()->getAsRecordDecl(), offset + *baseOffset, target);
  for (const clang::FieldDecl *field : record->fields())
    target.fields.push_back(
        {field->getNameAsString(), offset + offsetOf(field), type(field->getType())});
}

uint64_t ModuleBuilder::offsetOf(const clang::FieldDecl *field) const {
  // A record with errors has no layout. Its fields still need places of their own.
  constexpr uint64_t spacingWithoutLayout = 1024;
  if (!hasLayout(field->getParent()))
    return field->getFieldIndex() * spacingWithoutLayout;
  return ast.getFieldOffset(field) / 8;
}

std::optional<uint64_t> ModuleBuilder::offsetOf(const clang::CXXRecordDecl *derived,
                                                const clang::CXXBaseSpecifier &base) const {
  const clang::CXXRecordDecl *record = base.getType()->getAsCXXRecordDecl();
  if (base.isVirtual() || !hasLayout(derived) || !hasLayout(record))
    return std::nullopt;
  return ast.getASTRecordLayout(derived).getBaseClassOffset(record->getDefinition()).getQuantity();
}

} // namespace cudalint
