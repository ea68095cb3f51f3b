#pragma once

#include "project/scan/programs.h"
#include "project/settings/configuration.h"

namespace cudalint {

/// What a worker knows of the tree around its file.
struct Project {
  Project(llvm::StringRef root, std::vector<std::string> paths, Configuration &configuration,
          const Cache &cache)
      : tree(root, std::move(paths), cache), programs(tree), configuration(configuration),
        cache(cache) {}
  Project(const Project &) = delete;
  Project &operator=(const Project &) = delete;
  ~Project() = default;

  SourceTree tree;
  Programs programs;
  Configuration &configuration;
  const Cache &cache;
};

} // namespace cudalint
