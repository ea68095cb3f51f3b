#pragma once

#include "frontend/lower/module_builder.h"

namespace cudalint {

/// The definitions of the macros that take one status of the runtime, and test it or hand it on.
std::vector<Place> findCheckMacros(clang::Sema &sema, ModuleBuilder &builder);

} // namespace cudalint
