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
  /// For each header that the user named, or that has changed, the files that it reaches.
  std::map<FileId, FileIds> includers;
};

/// Finds the CUDA files among `paths`, which are as the user gave them. What is skipped, or cannot
/// be read, goes into the report. A header in a folder counts as named if it is among `changed`.
std::vector<Selection> discover(llvm::ArrayRef<std::string> paths, llvm::StringRef currentFolder,
                                Configuration &configuration, const Cache &cache, Report &report,
                                const std::set<std::string> &changed = {});

} // namespace cudalint
