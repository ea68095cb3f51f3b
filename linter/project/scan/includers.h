#pragma once

#include "project/project.h"

namespace cudalint {

/// Finds the files that a header reaches: by `#include`, through a link, or by the flag `-include`.
class Includers {
public:
  explicit Includers(const Project &project) : project(project) {}

  /// Sorted, and with the header itself.
  FileIds of(FileId header);

private:
  std::map<FileId, FileIds> findHiddenEdges() const;

  const Project &project;
  /// From a file to the links to it, to the units whose flags name it, and to what includes it
  /// through a file of an unusual name. Made on first use.
  std::optional<std::map<FileId, FileIds>> hiddenEdges;
};

} // namespace cudalint
