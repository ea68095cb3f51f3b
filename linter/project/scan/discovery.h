#pragma once

#include "project/project.h"
#include "report/report.h"

#include <memory>

namespace cudalint {

/// The files of one project that the user wants checked.
struct Selection {
  std::unique_ptr<Project> project;
  FileIds files;
};

/// Finds the CUDA files among `paths`, which are as the user gave them. What is skipped, or cannot
/// be read, goes into the report.
std::vector<Selection> discover(llvm::ArrayRef<std::string> paths, llvm::StringRef currentFolder,
                                Configuration &configuration, const Cache &cache, Report &report);

} // namespace cudalint
