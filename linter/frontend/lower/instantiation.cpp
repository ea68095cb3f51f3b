#include "frontend/lower/instantiation.h"

#include "model/walk.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/Sema/Sema.h>
#include <llvm/ADT/SetVector.h>

#include <map>

namespace cudalint {
namespace {

using llvm::dyn_cast;

/// For the further instantiations of one kernel, with all that they call.
constexpr int64_t nodesPerKernelTemplate = 16'000;

int64_t nodesReachableFrom(const Function &kernel) {
  int64_t nodes = 0;
  llvm::SetVector<const Function *> reached;
  reached.insert(&kernel);
  for (size_t next = 0; next < reached.size(); ++next)
    forEachNode(reached[next]->body, [&](const Node &node) {
      ++nodes;
      if (node.function)
        reached.insert(node.function);
    });
  return nodes;
}

std::optional<clang::TemplateArgument>
madeUpArgument(const clang::NamedDecl *parameter, clang::QualType type, clang::ASTContext &ast) {
  if (parameter->isParameterPack())
    return clang::TemplateArgument::getEmptyPack();
  if (llvm::isa<clang::TemplateTypeParmDecl>(parameter))
    return clang::TemplateArgument(type);
  const auto *number = dyn_cast<clang::NonTypeTemplateParmDecl>(parameter);
  if (!number || !number->getType()->isIntegralOrEnumerationType())
    return std::nullopt;
  const clang::QualType numberType = number->getType().getCanonicalType();
  const uint64_t value = numberType->isBooleanType() || numberType->isEnumeralType() ? 0 : 4;
  return clang::TemplateArgument(ast, ast.MakeIntValue(value, numberType), numberType);
}

/// Instantiates a template with `type` for each of its types. Null if that does not compile.
const clang::FunctionDecl *instantiate(clang::FunctionTemplateDecl *pattern, clang::QualType type,
                                       clang::Sema &sema) {
  std::vector<clang::TemplateArgument> arguments;
  for (const clang::NamedDecl *parameter : *pattern->getTemplateParameters()) {
    const std::optional<clang::TemplateArgument> argument =
        madeUpArgument(parameter, type, sema.Context);
    if (!argument)
      return nullptr;
    arguments.push_back(*argument);
  }
  clang::FunctionDecl *instance = sema.InstantiateFunctionDeclaration(
      pattern, clang::TemplateArgumentList::CreateCopy(sema.Context, arguments),
      pattern->getLocation());
  if (!instance || instance->isInvalidDecl())
    return nullptr;
  sema.InstantiateFunctionDefinition(pattern->getLocation(), instance, /*Recursive=*/true);
  return instance->hasBody() && !instance->isInvalidDecl() ? instance : nullptr;
}

} // namespace

void instantiateOmittedKernels(const Module &module, ModuleBuilder &builder, clang::Sema &sema) {
  struct Budget {
    int64_t nodesOfOne = 0;
    int64_t left = nodesPerKernelTemplate;
  };
  const auto omitted = builder.omittedKernels();
  std::map<Place, Budget> budgets;
  for (const Function &function : module.functions)
    if (!omitted.empty() && function.isKernel && function.hasBody)
      budgets[function.place].nodesOfOne =
          std::max(budgets[function.place].nodesOfOne, nodesReachableFrom(function));
  // A list of cases tends to end with its largest.
  for (const auto &[declaration, kernel] : llvm::reverse(omitted)) {
    Budget &budget = budgets[kernel->place];
    budget.left -= budget.nodesOfOne;
    if (budget.left < 0)
      continue;
    if (!declaration->hasBody())
      sema.InstantiateFunctionDefinition(declaration->getPointOfInstantiation(), declaration,
                                         /*Recursive=*/true);
    if (declaration->hasBody() && !declaration->isInvalidDecl())
      builder.addOmittedBody(declaration);
  }
  builder.lowerPendingBodies();
}

void instantiateUnusedTemplates(const Templates &templates, ModuleBuilder &builder,
                                const SourceFile &mainFile, clang::Sema &sema) {
  const auto isKernel = [](const clang::FunctionTemplateDecl *pattern) {
    return pattern->getTemplatedDecl()->hasAttr<clang::CUDAGlobalAttr>();
  };
  // Launchers go first: they instantiate their kernels with arguments that belong together.
  Templates ordered;
  llvm::copy_if(templates, std::back_inserter(ordered), std::not_fn(isKernel));
  llvm::copy_if(templates, std::back_inserter(ordered), isKernel);
  builder.startMakingUpArguments();
  for (clang::FunctionTemplateDecl *pattern : ordered) {
    const Place extent = builder.place(pattern->getSourceRange());
    if (extent.file != &mainFile || pattern->isInvalidDecl() ||
        (!isKernel(pattern) && !extent.text().contains("<<<")) ||
        llvm::any_of(pattern->specializations(),
                     [](const clang::FunctionDecl *instance) { return instance->hasBody(); }))
      continue;
    for (const clang::QualType type :
         {clang::QualType(sema.Context.FloatTy), clang::QualType(sema.Context.IntTy)})
      if (const clang::FunctionDecl *instance = instantiate(pattern, type, sema)) {
        builder.function(instance);
        break;
      }
  }
  builder.lowerPendingBodies();
}

} // namespace cudalint
