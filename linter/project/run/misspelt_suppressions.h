#pragma once

#include "report/sources.h"

namespace cudalint {

/// A warning for each name in a file's suppression comments that is neither a rule nor, by its
/// form, a check of another tool that reads those comments.
std::vector<Note> misspeltSuppressions(const std::string &path, Sources &sources);

} // namespace cudalint
