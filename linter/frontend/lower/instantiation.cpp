#include "frontend/lower/instantiation.h"

#include "frontend/mend/callees.h"
#include "frontend/mend/template_bodies.h"
#include "model/walk.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Sema/Sema.h>
#include <llvm/ADT/SetVector.h>

#include <map>

namespace cudalint {
namespace {

/// For the further instantiations of one kernel, with all that they call.
constexpr int64_t nodesPerKernelTemplate = 16'000;

/// Stops counting once they are too many for a further instantiation.
int64_t nodesReachableFrom(const Function &kernel) {
  int64_t nodes = 0;
  llvm::SetVector<const Function *> reached;
  reached.insert(&kernel);
  for (size_t next = 0; next < reached.size() && nodes <= nodesPerKernelTemplate; ++next)
    forEachNode(reached[next]->body, [&](const Node &node) {
      ++nodes;
      if (node.function)
        reached.insert(node.function);
    });
  return nodes;
}

/// With `float` or `int` for each of its types if that compiles, and else with unknown types.
const clang::FunctionDecl *instantiate(clang::FunctionTemplateDecl *pattern,
                                       const ParsedUnit &unit) {
  clang::Sema &sema = *unit.sema;
  for (const clang::QualType type : {sema.Context.FloatTy, sema.Context.IntTy})
    if (clang::FunctionDecl *instance = madeUpInstance(pattern, type, sema, *unit.placeholders);
        instance && lacksTemplateBody(instance)) {
      if (!instantiateStrictly(instance, sema))
        return instance;
      instance->setBody(nullptr);
      instance->setInvalidDecl(false);
    }
  return madeUpInstance(pattern, {}, sema, *unit.placeholders);
}

void addInstancesNamedIn(clang::Stmt *statement, ModuleBuilder &builder, clang::Sema &sema) {
  if (!statement)
    return;
  if (auto *named = llvm::dyn_cast<clang::UnresolvedLookupExpr>(statement);
      named && named->hasExplicitTemplateArgs() && !named->isInstantiationDependent())
    if (const clang::FunctionDecl *instance =
            sema.ResolveSingleFunctionTemplateSpecialization(named))
      builder.function(instance);
  for (clang::Stmt *child : statement->children())
    addInstancesNamedIn(child, builder, sema);
}

} // namespace

void instantiateBoundTemplates(const Templates &templates, ModuleBuilder &builder,
                               clang::Sema &sema) {
  for (const clang::FunctionTemplateDecl *pattern : templates)
    if (pattern->getIdentifier() && pattern->getName().starts_with("__cudalint_bindings_"))
      addInstancesNamedIn(pattern->getTemplatedDecl()->getBody(), builder, sema);
}

void instantiateOmittedKernels(const Module &module, ModuleBuilder &builder) {
  struct Budget {
    int64_t nodesOfOne = 0;
    int64_t left = nodesPerKernelTemplate;
  };
  const auto omitted = builder.omittedKernels();
  std::map<Place, Budget> budgets;
  for (const Function *kernel : llvm::make_second_range(omitted))
    budgets.try_emplace(kernel->place);
  for (const Function &function : module.functions)
    if (const auto budget = function.isKernel ? budgets.find(function.place) : budgets.end();
        budget != budgets.end() && budget->second.nodesOfOne <= nodesPerKernelTemplate)
      budget->second.nodesOfOne = std::max(budget->second.nodesOfOne, nodesReachableFrom(function));
  // A list of cases tends to end with its largest.
  for (const auto &[declaration, kernel] : llvm::reverse(omitted)) {
    Budget &budget = budgets[kernel->place];
    budget.left -= budget.nodesOfOne;
    if (budget.left >= 0)
      builder.addOmittedBody(declaration);
  }
  builder.lowerPendingBodies();
}

void instantiateUnusedTemplates(const Templates &templates, ModuleBuilder &builder,
                                const ParsedUnit &unit) {
  const auto isKernel = [](const clang::FunctionTemplateDecl *pattern) {
    return pattern->getTemplatedDecl()->hasAttr<clang::CUDAGlobalAttr>();
  };
  // Launchers go first: they instantiate their kernels with arguments that belong together.
  Templates ordered;
  llvm::copy_if(templates, std::back_inserter(ordered), std::not_fn(isKernel));
  llvm::copy_if(templates, std::back_inserter(ordered), isKernel);
  for (clang::FunctionTemplateDecl *pattern : ordered) {
    const Place extent = builder.place(pattern->getSourceRange());
    if (!extent || pattern->isInvalidDecl() ||
        (!isKernel(pattern) && !extent.text().contains("<<<")) ||
        llvm::any_of(pattern->specializations(),
                     [](const clang::FunctionDecl *instance) {
                       return instance->hasBody() ||
                              instance->getTemplateSpecializationKind() ==
                                  clang::TSK_ExplicitInstantiationDeclaration;
                     }) ||
        !unit.isOwnFile(extent.file->path))
      continue;
    if (const clang::FunctionDecl *instance = instantiate(pattern, unit))
      builder.function(instance, /*isMadeUp=*/true);
    builder.lowerPendingBodies();
  }
}

} // namespace cudalint
