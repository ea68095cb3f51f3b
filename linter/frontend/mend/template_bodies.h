// One error costs an instantiation its whole body. This cuts out of the template what fails, and
// tries again.
#pragma once

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace cudalint {

class Placeholders;

/// Whether it is an instance of a template that has a body, and has none itself.
bool lacksTemplateBody(const clang::FunctionDecl *instance);

/// These return whether there was an error.
bool instantiateStrictly(clang::FunctionDecl *instance, clang::Sema &sema);
bool instantiateLeniently(clang::FunctionDecl *instance, clang::Sema &sema,
                          Placeholders &placeholders);

} // namespace cudalint
