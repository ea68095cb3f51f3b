#include "project/unit/project_neighbours.h"

#include <llvm/ADT/StringMap.h>

namespace cudalint {
namespace {

/// Overloads may be spread over files, but one function defined twice is in two programs.
bool defineTheSameFunction(llvm::ArrayRef<const Module *> modules, llvm::StringRef name) {
  llvm::StringMap<Location> definitions;
  for (const Module *module : modules) {
    for (const Function &function : module->functions) {
      if (function.name != name || !function.hasBody || !function.isExported)
        continue;
      const Location here = function.place.locate();
      if (definitions.try_emplace(function.linkName, here).first->second != here)
        return true;
    }
  }
  return false;
}

} // namespace

std::vector<const Module *> ProjectNeighbours::defining(llvm::StringRef name) {
  const std::vector<const Module *> &modules = answer(Inquiry::Kind::Defining, name);
  if (modules.size() > 1 && defineTheSameFunction(modules, name))
    return {};
  return modules;
}

std::vector<const Module *> ProjectNeighbours::mentioning(llvm::StringRef name) {
  return answer(Inquiry::Kind::Mentioning, name);
}

std::vector<const Module *> ProjectNeighbours::programsMentioning(llvm::StringRef name) {
  return answer(Inquiry::Kind::ProgramsMentioning, name);
}

const std::vector<const Module *> &ProjectNeighbours::answer(Inquiry::Kind kind,
                                                             llvm::StringRef name) {
  const Inquiry question{kind, project.tree[from].path, name.str()};
  std::vector<const Module *> &modules = answers[question];
  if (asked.insert(question).second)
    for (const FileId file : question.ask(project))
      if (const Module *module = moduleOf(file))
        modules.push_back(module);
  return modules;
}

const Module *ProjectNeighbours::moduleOf(FileId file) {
  const auto [entry, isNew] = parsed.try_emplace(file);
  if (isNew) {
    // A neighbour must run out of time before the file that waits for it does.
    const Limits shorter{(limits.seconds + 1) / 2, limits.megabytes};
    entry->second = llvm::expectedToOptional(parseApart(project, file, shorter));
  }
  return entry->second ? &entry->second->result.module : nullptr;
}

} // namespace cudalint
