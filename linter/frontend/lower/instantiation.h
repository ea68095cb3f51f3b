// Instantiates the templates that the parse left alone.
#pragma once

#include "frontend/lower/module_builder.h"

namespace clang {
class FunctionTemplateDecl;
} // namespace clang

namespace cudalint {

using Templates = std::vector<clang::FunctionTemplateDecl *>;

/// Gives a kernel's further instantiations their bodies, as far as its size allows.
void instantiateOmittedKernels(const Module &module, ModuleBuilder &builder);

/// Adds the instances that a binding to Python names, as in `m.def("relu", &relu<float>)`.
void instantiateBoundTemplates(const Templates &templates, ModuleBuilder &builder,
                               clang::Sema &sema);

/// A kernel or launcher template that nothing instantiates is checked with made-up arguments.
void instantiateUnusedTemplates(const Templates &templates, ModuleBuilder &builder,
                                const ParsedUnit &unit);

} // namespace cudalint
