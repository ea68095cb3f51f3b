#pragma once

#include "project/project.h"

namespace cudalint {

/// The library headers that a file seems to include.
std::vector<std::string> likelyHeaders(const SourceTree &tree, FileId file);

/// Everything in the settings and the environment that steers the parse of a file.
std::string parseKey(const Project &project, FileId file);
/// The same without the file's path.
std::string parseOptionsKey(const Project &project, FileId file);

} // namespace cudalint
