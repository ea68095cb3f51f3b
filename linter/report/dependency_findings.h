// A finding in a dependency is the user's only if their call causes it, and then stands there.
#pragma once

#include "report/report.h"

namespace cudalint {

/// Puts a finding at its first note in a file that `isHome`, such as the launch, and names its old
/// place in the message. False if it is not at home and has no such note.
bool moveToNote(Finding &finding, llvm::function_ref<bool(const std::string &path)> isHome);

/// Moves each finding that stands in one of `report.dependencyFiles`.
void moveOutOfDependencies(Report &report);

} // namespace cudalint
