#pragma once

#include "project/project.h"

#include <map>

namespace cudalint {

/// Holds the models that one file after another reads, so that workers inherit them decoded.
class SharedNeighbours {
public:
  explicit SharedNeighbours(const Project &project) : project(project) {}
  ~SharedNeighbours();

  /// Takes note of the other files that one file's check read.
  void count(llvm::ArrayRef<std::string> relatedFiles);

private:
  struct Demand {
    unsigned readers = 0;
    unsigned lastReader = 0;
  };

  const Project &project;
  std::map<FileId, Demand> demands;
  unsigned checked = 0;
};

} // namespace cudalint
