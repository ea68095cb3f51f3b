#pragma once

#include "analysis/neighbours.h"
#include "project/unit/parsed_file.h"

namespace cudalint {

/// One file's neighbours, with a record of what was asked and parsed for the cache.
class ProjectNeighbours : public Neighbours {
public:
  ProjectNeighbours(const Project &project, FileId from, Limits limits)
      : project(project), from(from), limits(limits) {}

  std::vector<const Module *> defining(llvm::StringRef name) override;
  std::vector<const Module *> mentioning(llvm::StringRef name) override;
  std::vector<const Module *> programsMentioning(llvm::StringRef name) override;

  std::set<Inquiry> asked;
  std::map<FileId, std::optional<ParsedFile>> parsed; ///< Empty for one that could not be.

private:
  const std::vector<const Module *> &answer(Inquiry::Kind kind, llvm::StringRef name);
  const Module *moduleOf(FileId file);

  const Project &project;
  FileId from;
  Limits limits;
  std::map<Inquiry, std::vector<const Module *>> answers;
};

} // namespace cudalint
