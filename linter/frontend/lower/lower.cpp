#include "frontend/lower/lower.h"

#include "frontend/lower/check_macros.h"
#include "frontend/lower/instantiation.h"
#include "frontend/lower/module_builder.h"
#include "frontend/mend/template_bodies.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Sema/Scope.h>
#include <clang/Sema/Sema.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {

using llvm::dyn_cast;

namespace {

/// Names every function that `declaration` defines, and collects its function templates.
void addDefinitions(clang::Decl *declaration, ModuleBuilder &builder, Templates &templates) {
  if (const auto *function = dyn_cast<clang::FunctionDecl>(declaration)) {
    const bool hasFailed = function->isInvalidDecl() && lacksTemplateBody(function);
    if ((function->doesThisDeclarationHaveABody() || hasFailed) &&
        !function->isDependentContext() && !function->isDefaulted())
      builder.function(function);
  } else if (auto *pattern = dyn_cast<clang::FunctionTemplateDecl>(declaration)) {
    if (pattern->isThisDeclarationADefinition() && !pattern->getDeclContext()->isDependentContext())
      templates.push_back(pattern);
    for (clang::FunctionDecl *instance : llvm::to_vector(pattern->specializations()))
      addDefinitions(instance, builder, templates);
  } else if (const auto *pattern = dyn_cast<clang::ClassTemplateDecl>(declaration)) {
    if (pattern->isThisDeclarationADefinition())
      for (clang::Decl *instance : llvm::to_vector(pattern->specializations()))
        addDefinitions(instance, builder, templates);
  } else if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::CXXRecordDecl>(
                 declaration)) {
    for (clang::Decl *inner : llvm::cast<clang::DeclContext>(declaration)->decls())
      if (!builder.isSystem(inner))
        addDefinitions(inner, builder, templates);
  }
}

std::vector<Sighting> placed(llvm::ArrayRef<TokenLog::Sighting> sightings, ModuleBuilder &builder) {
  std::vector<Sighting> result;
  for (const auto &[kernel, location, isInTemplate] : sightings)
    if (const Place place = builder.place(location))
      result.push_back({kernel.str(), place, isInTemplate});
  return result;
}

} // namespace

Module lowerUnit(const ParsedUnit &unit, std::vector<Place> &deviceTests) {
  Module module;
  ModuleBuilder builder(unit, module);
  unit.sema->getDiagnostics().setSuppressAllDiagnostics(true);
  // The parser's outermost scope is gone by now, and Clang declares builtins in it on first use.
  clang::Scope outermost(nullptr, clang::Scope::DeclScope, unit.sema->getDiagnostics());
  outermost.setEntity(unit.sema->Context.getTranslationUnitDecl());
  const llvm::SaveAndRestore scope(unit.sema->TUScope, &outermost);
  Templates templates;
  for (clang::Decl *declaration : unit.declarations)
    addDefinitions(declaration, builder, templates);
  instantiateBoundTemplates(templates, builder, *unit.sema);
  builder.lowerPendingBodies();
  instantiateOmittedKernels(module, builder);
  instantiateUnusedTemplates(templates, builder, unit);

  for (const ParsedUnit::SpaceClash &clash : unit.spaceClashes)
    module.redeclarations.push_back({clash.name, builder.place(clash.location),
                                     builder.place(clash.previous), clash.spaces,
                                     clash.previousSpaces});
  for (const clang::SourceLocation location : unit.builtinAttributes)
    module.builtinAttributes.push_back(builder.place(location));
  module.checkMacros = findCheckMacros(*unit.sema, builder);
  module.kernelsSighted = placed(unit.tokens->kernelDefinitions(), builder);
  module.launchesSighted = placed(unit.tokens->launches(), builder);
  for (const clang::SourceRange region : unit.tokens->skippedRegions())
    if (const Place place = builder.place(region))
      module.skippedRegions.push_back(place);
  deviceTests.clear();
  for (const clang::SourceLocation test : unit.deviceTests)
    if (const Place place = builder.place(test))
      deviceTests.push_back(place);
  return module;
}

} // namespace cudalint
