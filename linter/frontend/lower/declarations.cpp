#include "frontend/compiler/compiler.h"
#include "frontend/compiler/followed_headers.h"
#include "frontend/lower/body_lowering.h"
#include "frontend/lower/module_builder.h"
#include "frontend/lower/packed_members.h"
#include "frontend/mend/template_bodies.h"
#include "frontend/shortcuts/surplus_kernels.h"
#include "frontend/unknown/placeholders.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

Variable::Storage storageOf(const clang::VarDecl *variable) {
  using Storage = Variable::Storage;
  if (variable->hasAttr<clang::CUDASharedAttr>())
    return variable->hasExternalStorage() ? Storage::DynamicShared : Storage::Shared;
  if (variable->hasLocalStorage())
    return Storage::Local;
  if (llvm::any_of(
          variable->specific_attrs<clang::AnnotateAttr>(),
          [](const clang::AnnotateAttr *mark) { return mark->getAnnotation() == "managed"; }))
    return Storage::Managed;
  // Clang makes every constexpr variable `__constant__` by itself.
  const auto *constant = variable->getAttr<clang::CUDAConstantAttr>();
  if (constant && !constant->isImplicit())
    return Storage::Constant;
  const auto *device = variable->getAttr<clang::CUDADeviceAttr>();
  return device && !device->isImplicit() && !variable->isConstexpr() ? Storage::Device
                                                                     : Storage::Global;
}

std::string plainName(const clang::NamedDecl *declaration) {
  if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(declaration))
    return constructor->getParent()->getName().str();
  if (const auto *destructor = llvm::dyn_cast<clang::CXXDestructorDecl>(declaration))
    return "~" + destructor->getParent()->getName().str();
  return declaration->getNameAsString();
}

std::string qualifiedName(const clang::NamedDecl *declaration) {
  std::string name = plainName(declaration);
  for (const clang::DeclContext *scope = declaration->getDeclContext(); scope;
       scope = scope->getParent()) {
    const auto *named = llvm::dyn_cast<clang::NamedDecl>(scope);
    if (named && named->getIdentifier() && !scope->isInlineNamespace())
      name.insert(0, named->getName().str() + "::");
  }
  return name;
}

std::string linkName(const clang::FunctionDecl *declaration, const Function &function) {
  std::string name;
  llvm::raw_string_ostream out(name);
  declaration->getNameForDiagnostic(out, declaration->getASTContext().getPrintingPolicy(), true);
  if (function.isMethod)
    out << ',' << function.parameters.front()->type->name;
  // A definition may make a parameter `const` that its declaration does not.
  for (const clang::ParmVarDecl *parameter : declaration->parameters())
    out << ','
        << clang::QualType(parameter->getType()->getCanonicalTypeUnqualified()).getAsString();
  return name;
}

/// Leaves out what is too long to help in a message, such as a class of traits.
std::string shortTemplateArguments(const clang::FunctionDecl *instance) {
  constexpr size_t longestOne = 24;
  constexpr size_t most = 6;
  const clang::FunctionTemplateDecl *generic = instance->getPrimaryTemplate();
  if (!generic)
    return "";
  llvm::SmallVector<std::string, most> parts;
  for (const auto [parameter, argument] :
       llvm::zip(*generic->getTemplateParameters(),
                 instance->getTemplateSpecializationArgs()->asArray())) {
    std::string value;
    llvm::raw_string_ostream out(value);
    argument.print(instance->getASTContext().getPrintingPolicy(), out, /*IncludeType=*/false);
    const bool isUnknown =
        argument.getKind() == clang::TemplateArgument::Type && isPlaceholder(argument.getAsType());
    if (parameter->getIdentifier() && !parameter->isParameterPack() && !isUnknown &&
        value.size() <= longestOne && parts.size() < most)
      parts.push_back(parameter->getName().str() + " = " + value);
  }
  return llvm::join(parts, ", ");
}

unsigned maxThreads(const clang::FunctionDecl *kernel) {
  const auto *bounds = kernel->getAttr<clang::CUDALaunchBoundsAttr>();
  if (!bounds || !bounds->getMaxThreads() || bounds->getMaxThreads()->isValueDependent())
    return 0;
  const auto value = bounds->getMaxThreads()->getIntegerConstantExpr(kernel->getASTContext());
  return value ? static_cast<unsigned>(value->getLimitedValue(UINT32_MAX)) : 0;
}

/// The three extents that an annotation of our headers gives, or none.
std::vector<unsigned> extentsOf(const clang::FunctionDecl *kernel, llvm::StringRef name) {
  for (const auto *annotation : kernel->specific_attrs<clang::AnnotateAttr>()) {
    if (annotation->getAnnotation() != name || annotation->args_size() > 3)
      continue;
    std::vector<unsigned> extents(3, 1);
    for (auto [extent, argument] : llvm::zip(extents, annotation->args())) {
      const auto value = argument->isValueDependent()
                             ? std::nullopt
                             : argument->getIntegerConstantExpr(kernel->getASTContext());
      if (!value)
        return {};
      extent = static_cast<unsigned>(value->getLimitedValue(UINT32_MAX));
    }
    return extents;
  }
  return {};
}

void describeSpaces(const clang::FunctionDecl *declaration, Function &function) {
  const auto *device = declaration->getAttr<clang::CUDADeviceAttr>();
  function.isKernel = declaration->hasAttr<clang::CUDAGlobalAttr>();
  function.runsOnDevice = function.isKernel || (device && !device->isImplicit());
  const auto *host = declaration->getAttr<clang::CUDAHostAttr>();
  function.runsOnHost = !function.runsOnDevice || (host && !host->isImplicit());
  function.maxThreads = maxThreads(declaration);
  function.clusterExtents = extentsOf(declaration, "cluster_dims");
  function.blockExtents = extentsOf(declaration, "block_size");
}

/// The template's definition, if `declaration` is a kernel that `SurplusKernels` left without one.
const clang::FunctionDecl *templateOfSurplus(const clang::FunctionDecl *declaration) {
  if (!declaration->hasAttr<clang::CUDAGlobalAttr>() || !lacksTemplateBody(declaration))
    return nullptr;
  // If none of its siblings compiled, nothing stands for it.
  const clang::FunctionTemplateDecl *generic = declaration->getPrimaryTemplate();
  if (!generic || llvm::none_of(generic->specializations(), [](const clang::FunctionDecl *sibling) {
        return sibling->hasBody();
      }))
    return nullptr;
  const clang::FunctionDecl *pattern = declaration->getTemplateInstantiationPattern();
  return pattern && pattern->hasBody() ? pattern : nullptr;
}

bool takesPlainTypesAndFlags(const clang::FunctionDecl *instance) {
  const clang::TemplateArgumentList *arguments = instance->getTemplateSpecializationArgs();
  return arguments && llvm::all_of(arguments->asArray(), [](const clang::TemplateArgument &given) {
           return given.getKind() == clang::TemplateArgument::Type
                      ? given.getAsType()->isBuiltinType()
                      : given.getKind() == clang::TemplateArgument::Integral &&
                            given.getIntegralType()->isBooleanType();
         });
}

/// Only a body marks the parameters that it uses.
void markUsedParameters(const clang::FunctionDecl *instance, const clang::FunctionDecl *pattern) {
  const bool isOneToOne = instance->getNumParams() == pattern->getNumParams();
  for (const auto [index, parameter] : llvm::enumerate(instance->parameters()))
    parameter->setReferenced(!isOneToOne || pattern->getParamDecl(index)->isReferenced());
}

} // namespace

const Variable *ModuleBuilder::variable(const clang::VarDecl *declaration) {
  if (const Variable *known = variables.lookup(declaration->getCanonicalDecl()))
    return known;
  Variable &target = module.variables.emplace_back();
  variables[declaration->getCanonicalDecl()] = &target;
  const clang::VarDecl *first = declaration->getFirstDecl();
  const clang::VarDecl *definition = declaration->getDefinition();
  if (definition)
    declaration = definition;
  const clang::QualType declared = declaration->getType();
  target.name = declaration->getNameAsString();
  target.place = place(declaration->getLocation());
  target.storage = storageOf(declaration);
  target.isByAddress = llvm::isa<clang::ParmVarDecl>(declaration) && declared->isRecordType();
  target.type = target.isByAddress ? pointerTo(declared) : type(declared);
  target.alignment =
      std::max<uint64_t>(target.type->alignment,
                         declaration->isInvalidDecl() ? 1 : declaration->getMaxAlignment() / 8);
  target.isConst = ast.getBaseElementType(declared).isConstQualified();
  target.isRestrict = declared.isRestrictQualified();
  target.isUsed = declaration->isReferenced();
  if (declaration->hasLocalStorage() || declaration->hasAttr<clang::CUDASharedAttr>())
    return &target;

  const clang::Expr *initializer = declaration->getAnyInitializer();
  target.isDefined = (definition || initializer) && !declaration->isInvalidDecl();
  target.isExported = declaration->isExternallyVisible() && !declaration->isStaticLocal() &&
                      (first != declaration || !target.isDefined);
  if (isSystem(declaration) && !target.isConst)
    target.isDefined = false;
  else if (initializer)
    target.initializer = BodyLowering(*this, nullptr, nullptr).initializer(&target, initializer);
  return &target;
}

Variable *ModuleBuilder::temporary(const Type *type, Place place, llvm::StringRef name) {
  return &module.variables.emplace_back(Variable{.name = name.str(),
                                                 .type = type,
                                                 .place = place,
                                                 .alignment = type->alignment,
                                                 .isTemporary = true});
}

Function::Origin ModuleBuilder::originOf(const clang::FunctionDecl *declaration) const {
  if (!isSystem(declaration) && declaration->getBuiltinID() == 0)
    return Function::Origin::User;
  if (!declaration->doesThisDeclarationHaveABody() || !declaration->getBody())
    return isSystem(declaration->getFirstDecl()) || declaration->getBuiltinID() != 0
               ? Function::Origin::System
               : Function::Origin::User;
  const clang::SourceManager &sources = ast.getSourceManager();
  const std::string name = plainName(declaration);
  const bool picksAnArgument = declaration->isInStdNamespace() && declaration->getNumParams() > 1 &&
                               (name == "min" || name == "max" || name == "clamp");
  return picksAnArgument || isFollowedHeader(sources.getFilename(
                                sources.getExpansionLoc(declaration->getLocation())))
             ? Function::Origin::Library
             : Function::Origin::System;
}

void ModuleBuilder::describeSignature(const clang::FunctionDecl *declaration, Function &target) {
  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(declaration);
  target.isMethod = method && method->isImplicitObjectMemberFunction();
  target.isConstructor = llvm::isa<clang::CXXConstructorDecl>(declaration);
  target.isDestructor = llvm::isa<clang::CXXDestructorDecl>(declaration);
  target.isLambda = clang::isLambdaCallOperator(declaration);
  target.returnType = type(declaration->getReturnType());
  if (target.isMethod)
    target.parameters.push_back(temporary(type(method->getThisType()), target.place, "this"));
  for (const clang::ParmVarDecl *parameter : declaration->parameters())
    target.parameters.push_back(variable(parameter));
  if (target.returnType->isAggregate())
    target.result = temporary(pointerTo(declaration->getReturnType()), target.place, "result");
}

bool ModuleBuilder::isOneInstantiationTooMany(const clang::FunctionDecl *declaration) {
  const clang::FunctionDecl *pattern = declaration->getTemplateInstantiationPattern();
  return pattern && declaration->hasAttr<clang::CUDAGlobalAttr>() &&
         ++instantiationCounts[pattern] > bodiesPerKernelTemplate;
}

bool ModuleBuilder::instantiateIfNeeded(const clang::FunctionDecl *declaration) {
  if (!lacksTemplateBody(declaration) || isBodySkipped(*declaration))
    return false;
  if (templateOfSurplus(declaration) &&
      instantiationCounts.lookup(declaration->getTemplateInstantiationPattern()) >=
          bodiesPerKernelTemplate)
    return false;
  return instantiateLeniently(const_cast<clang::FunctionDecl *>(declaration), sema, placeholders);
}

const Function *ModuleBuilder::function(const clang::FunctionDecl *declaration, bool isMadeUp) {
  if (const Function *known = functions.lookup(declaration->getCanonicalDecl()))
    return known;
  Function &target = module.functions.emplace_back();
  functions[declaration->getCanonicalDecl()] = &target;
  const bool wasMended = instantiateIfNeeded(declaration);
  isMadeUp |= retyping.hasMadeUpArguments(declaration);
  const clang::FunctionDecl *definition = nullptr;
  const bool hasBody = declaration->getBody(definition) != nullptr;
  declaration = hasBody ? definition : declaration->getMostRecentDecl();

  target.name = plainName(declaration);
  target.qualifiedName = qualifiedName(declaration);
  target.origin = originOf(declaration);
  const clang::FunctionDecl *pattern = templateOfSurplus(declaration);
  if (pattern)
    markUsedParameters(declaration, pattern);
  const clang::FunctionDecl *written = pattern ? pattern : declaration;
  target.place = place(written->getLocation());
  target.extent = place(written->getSourceRange());
  target.isNoReturn = declaration->isNoReturn();
  describeSignature(declaration, target);
  describeSpaces(declaration, target);
  // A template's arguments tell its instantiations apart, and a model may need one.
  if (target.origin == Function::Origin::User ||
      (declaration->getPrimaryTemplate() && (target.origin == Function::Origin::Library ||
                                             (target.runsOnDevice && declaration->param_empty()))))
    target.linkName = linkName(declaration, target);
  if (target.origin == Function::Origin::User) {
    target.isExported = declaration->isExternallyVisible();
    target.hasCLinkage = declaration->isExternC();
    target.isInstantiation = declaration->getPrimaryTemplate() != nullptr;
    target.isInstantiatedExplicitly =
        declaration->getTemplateSpecializationKind() == clang::TSK_ExplicitInstantiationDefinition;
    if (target.isKernel)
      target.templateArguments = shortTemplateArguments(declaration);
    if (declaration->isTemplateInstantiation()) {
      target.hasMadeUpArguments = isMadeUp || (lowering && lowering->hasMadeUpArguments);
      target.hasMadeUpNumbers = (isMadeUp && !takesPlainTypesAndFlags(declaration)) ||
                                (lowering && lowering->hasMadeUpNumbers);
    }
    target.hasErrors = wasMended || hasErrorIn(target.extent);
    target.isOmitted = pattern || (hasBody && isOneInstantiationTooMany(declaration));
    if (target.isOmitted)
      omitted.push_back(declaration);
  }
  target.hasBody = hasBody && target.origin != Function::Origin::System && !target.isOmitted;
  if (target.hasBody)
    pendingBodies.emplace_back(declaration, &target);
  return &target;
}

std::vector<std::pair<clang::FunctionDecl *, const Function *>>
ModuleBuilder::omittedKernels() const {
  std::vector<std::pair<clang::FunctionDecl *, const Function *>> kernels;
  kernels.reserve(omitted.size());
  for (const clang::FunctionDecl *declaration : omitted)
    kernels.emplace_back(const_cast<clang::FunctionDecl *>(declaration),
                         functions.lookup(declaration->getCanonicalDecl()));
  return kernels;
}

void ModuleBuilder::addOmittedBody(clang::FunctionDecl *declaration) {
  Function *target = functions.lookup(declaration->getCanonicalDecl());
  if (lacksTemplateBody(declaration))
    target->hasErrors |= instantiateLeniently(declaration, sema, placeholders);
  if (!declaration->getBody())
    return;
  target->isOmitted = false;
  target->hasBody = true;
  pendingBodies.emplace_back(declaration, target);
}

const Function *ModuleBuilder::undeclaredFunction(llvm::StringRef name) {
  return &module.functions.emplace_back(Function{
      .name = name.str(), .qualifiedName = name.str(), .returnType = type({}), .hasErrors = true});
}

void ModuleBuilder::lowerPendingBodies() {
  while (!pendingBodies.empty()) {
    const auto [declaration, target] = pendingBodies.front();
    pendingBodies.pop_front();
    const llvm::SaveAndRestore caller(lowering, static_cast<const Function *>(target));
    target->body = BodyLowering(*this, declaration, target).body();
    relaxPackedAccesses(target->body, module);
  }
}

} // namespace cudalint
