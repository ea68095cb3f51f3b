#include "project/unit/repro_flags.h"

#include "report/repro/repro_commands.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

namespace cudalint {
namespace {

/// The folders in which cudalint found the headers that no flag leads to.
void addIncludeFolders(const SourceTree &tree, FileId unit, llvm::ArrayRef<std::string> read,
                       std::vector<std::string> &flags) {
  for (const FileId id : tree.withIncludes(unit)) {
    const SourceTree::File &file = tree[id];
    if (id != unit && !read.empty() && !llvm::is_contained(read, file.path))
      continue;
    for (const Include &include : file.outline.includes) {
      const auto holdsIt = [&](llvm::StringRef folder) {
        return llvm::sys::fs::exists(resolvePath(folder, include.spelled));
      };
      if ((!include.isAngled && holdsIt(parentOf(file.path))) ||
          llvm::any_of(flags, [&](llvm::StringRef flag) {
            return flag.consume_front("-I") && holdsIt(flag);
          }))
        continue;
      const std::optional<FileId> found =
          tree.findHeader({include.spelled, file.path, tree[unit].path, include.isAngled});
      llvm::StringRef folder = found ? llvm::StringRef(tree[*found].path) : "";
      if ((read.empty() || llvm::is_contained(read, folder)) &&
          folder.consume_back("/" + include.spelled))
        flags.push_back("-I" + folder.str());
    }
  }
}

bool includesTorch(const SourceTree &tree, FileId unit) {
  return llvm::any_of(tree.withIncludes(unit), [&](FileId id) {
    return llvm::any_of(tree[id].outline.includes, [](const Include &include) {
      return llvm::is_contained({"torch", "ATen", "c10", "THC"},
                                llvm::StringRef(include.spelled).split('/').first);
    });
  });
}

bool hasBindings(const SourceFile &file) {
  return llvm::StringRef(file.text).contains("PYBIND11_MODULE") ||
         llvm::StringRef(file.text).contains("TORCH_LIBRARY");
}

} // namespace

void addReproFlags(const Project &project, FileId file, const ParsedFile &parsed,
                   llvm::ArrayRef<std::string> macros, std::vector<Finding> &findings) {
  const SourceTree &tree = project.tree;
  for (Finding &finding : findings) {
    Recipe &recipe = finding.recipe;
    if (!recipe.obstacle.empty())
      continue;
    recipe.root = tree.rootFolder();
    std::vector<std::string> flags = project.configuration.parseSettingsFor(tree[file].path).flags;
    addDefines(flags, macros);
    if (parsed.result.standard >= 20)
      flags.emplace_back("-std=c++20");
    if (!parsed.result.includedFiles.empty())
      addIncludeFolders(tree, file, parsed.result.includedFiles, flags);
    for (const std::string &source : recipe.otherSources)
      if (const std::optional<FileId> other = tree.find(source)) {
        addIncludeFolders(tree, *other, {}, flags);
        recipe.usesTorch |= includesTorch(tree, *other);
      }
    recipe.usesTorch |= includesTorch(tree, file);
    if (recipe.usesTorch && hasBindings(parsed.result.module.files.front()))
      flags.push_back(extensionFlag.str());
    recipe.flags.insert(recipe.flags.begin(), flags.begin(), flags.end());
    if (const std::vector<std::string> &missing = parsed.result.missingHeaders; !missing.empty())
      recipe.cautions.push_back("The build needs flags for the headers that were not found: " +
                                llvm::join(missing, ", "));
  }
}

void addReproFlags(const Build &build, Recipe &recipe) {
  if (!recipe.obstacle.empty())
    return;
  for (const std::string &macro : build.macros)
    if (!macro.starts_with('_')) // The compiler defines these.
      recipe.flags.push_back("-D" + macro);
  if (build.architecture != Options().architecture)
    recipe.flags.push_back("-arch=sm_" + std::to_string(build.architecture));
}

} // namespace cudalint
