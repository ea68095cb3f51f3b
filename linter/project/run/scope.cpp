#include "project/run/scope.h"

#include "report/harm.h"

#include <llvm/ADT/Sequence.h>

namespace cudalint {
namespace {

bool wouldBeChecked(const Selection &selection, FileId file) {
  const Project &project = *selection.project;
  const std::string &path = project.tree[file].path;
  return (project.programs.usesCuda(file) ||
          (isSource(project.tree[file].kind) && project.configuration.compilesAsCuda(path))) &&
         !project.programs.isHip(file) && !project.configuration.settingsFor(path).isExcluded &&
         selection.dependencies.around(path).empty();
}

bool usesFunctionsOrMacros(const SourceTree &tree, FileId includer, FileId header) {
  const Outline &offered = tree[header].outline;
  return llvm::any_of(tree.withIncludes(includer), [&](FileId file) {
    const NameSet &used = tree[file].outline.used;
    return file != header && (used.overlaps(offered.defined) || used.overlaps(offered.macros));
  });
}

} // namespace

FileIds Scope::add(const Selection &selection, bool withIncluders) {
  selections.push_back(&selection);
  const SourceTree &tree = selection.project->tree;
  std::map<FileId, Role> roles;
  for (const FileId file : selection.files)
    roles[file] = Role::Selected;
  for (const auto &[header, includers] : selection.includers)
    for (const FileId includer : withIncluders ? includers : FileIds())
      if (const auto known = roles.find(includer); known == roles.end()
                                                       ? wouldBeChecked(selection, includer)
                                                       : known->second == Role::Includer)
        roles[includer] =
            usesFunctionsOrMacros(tree, includer, header) ? Role::User : Role::Includer;
  FileIds seen;
  for (const auto &[file, role] : roles) {
    Role &stored = files[tree[file].path];
    stored = std::max(stored, role);
    seen.push_back(file);
  }
  return seen;
}

bool Scope::isIncluder(const std::string &path) const {
  return contains(path) && files.at(path) != Role::Selected;
}

bool Scope::concerns(const std::string &unit, const Finding &finding) const {
  const Role least = harmOf(finding) == Harm::Habit ? Role::User : Role::Includer;
  const auto counts = [&](const std::string &path) {
    return contains(path) && files.at(path) >= least;
  };
  return counts(unit) || counts(finding.location.path) ||
         llvm::any_of(finding.notes, [&](const Note &note) { return counts(note.location.path); });
}

bool Scope::isUsed(llvm::StringRef name) const {
  const NameId id = nameId(name);
  return llvm::any_of(selections, [&](const Selection *selection) {
    const SourceTree &tree = selection->project->tree;
    return llvm::any_of(llvm::seq(tree.size()),
                        [&](FileId file) { return tree[file].outline.used.contains(id); });
  });
}

bool Scope::isInDependency(const std::string &unit, llvm::StringRef path) const {
  const auto owner = llvm::find_if(selections, [&](const Selection *selection) {
    return selection->project->tree.find(unit).has_value();
  });
  return owner != selections.end() && !(*owner)->dependencies.around(path).empty();
}

} // namespace cudalint
