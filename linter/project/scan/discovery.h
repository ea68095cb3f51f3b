#pragma once

#include "project/files/dependencies.h"
#include "project/project.h"
#include "report/report.h"

#include <memory>

namespace cudalint {

/// The files of one project that the user wants checked.
struct Selection {
  std::unique_ptr<Project> project;
  Dependencies dependencies;
  FileIds files;
  FileIds namedHeaders; ///< Those of `files` that the user named, and that others include.
};

/// Finds the CUDA files among `paths`, which are as the user gave them. What is skipped, or cannot
/// be read, goes into the report.
std::vector<Selection> discover(llvm::ArrayRef<std::string> paths, llvm::StringRef currentFolder,
                                Configuration &configuration, const Cache &cache, Report &report);

} // namespace cudalint
