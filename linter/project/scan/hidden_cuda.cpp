#include "project/scan/hidden_cuda.h"

#include "model/walk.h"

#include <set>

namespace cudalint {
namespace {

bool isRuntime(const Include &include) { return include.spelled.starts_with("cuda_runtime"); }

bool leadsToRuntime(const SourceTree &tree, std::optional<FileId> header) {
  return header && llvm::any_of(tree.withIncludes(*header), [&](FileId file) {
           return llvm::any_of(tree[file].outline.includes, isRuntime);
         });
}

/// The guard of each way from a file to the runtime's header; an empty one for a way with none.
std::set<std::string> guardsOfRuntime(const SourceTree &tree, FileId start) {
  std::set<std::string> guards;
  FileIds reached{start};
  for (size_t next = 0; next < reached.size(); ++next) {
    const SourceTree::File &file = tree[reached[next]];
    for (const Include &include : file.outline.includes) {
      const std::optional<FileId> header = tree.resolve(include, file.path);
      if (isRuntime(include) || (!include.guard.empty() && leadsToRuntime(tree, header)))
        guards.insert(include.guard);
      else if (header && include.guard.empty() && !llvm::is_contained(reached, *header))
        reached.push_back(*header);
    }
  }
  return guards;
}

/// As they are written: a template's instantiations count once.
size_t countKernelsAndLaunches(const Module &module) {
  std::set<Place> places;
  for (const Function &function : module.functions) {
    if (function.isKernel && function.hasBody)
      places.insert(function.place);
    forEachNode(function.body, [&](const Node &node) {
      if (node.op == Op::Launch)
        places.insert(node.place);
    });
  }
  places.erase(Place());
  return places.size();
}

} // namespace

bool isDecided(llvm::StringRef macro, llvm::ArrayRef<std::string> flags) {
  return llvm::any_of(flags, [&](llvm::StringRef flag) {
    return (flag.consume_front("-D") || flag.consume_front("-U")) &&
           flag.split('=').first == macro.split('=').first;
  });
}

std::vector<std::string> macrosOfCudaBuild(const SourceTree &tree, FileId file,
                                           llvm::ArrayRef<std::string> flags) {
  const FileIds files = tree.withIncludes(file);
  std::set<std::string> macros;
  if (isCuda(tree[file].kind)) {
    for (const FileId id : files)
      macros.insert(tree[id].outline.cudaSwitches.begin(), tree[id].outline.cudaSwitches.end());
  } else if (const std::set<std::string> guards = guardsOfRuntime(tree, file);
             guards.size() == 1 && !guards.begin()->empty() && !guards.begin()->starts_with('_')) {
    macros = guards;
  }
  std::erase_if(macros, [&](const std::string &macro) {
    const auto definesIt = [&](FileId id) {
      return tree[id].outline.macros.contains(nameId(macro));
    };
    return isDecided(macro, flags) || llvm::any_of(files, definesIt);
  });
  return {macros.begin(), macros.end()};
}

std::optional<std::string> macroWorthTrying(const ParseResult &parsed, const Outline &outline,
                                            llvm::ArrayRef<std::string> flags) {
  if (parsed.hidingMacros.empty() || isDecided(parsed.hidingMacros.front(), flags))
    return std::nullopt;
  if (parsed.errorCount == 0 &&
      outline.kernelsAndLaunches <= 2 * countKernelsAndLaunches(parsed.module))
    return std::nullopt;
  return parsed.hidingMacros.front();
}

bool revealsMost(const ParseResult &before, const ParseResult &after) {
  const size_t sitesBefore = countKernelsAndLaunches(before.module);
  const size_t sitesAfter = countKernelsAndLaunches(after.module);
  const auto isForHip = [](const std::string &header) { return header.starts_with("hip/"); };
  if (llvm::any_of(after.missingHeaders, isForHip))
    return false;
  return sitesAfter > 2 * sitesBefore ||
         (sitesAfter >= sitesBefore && 2 * after.errorCount < before.errorCount);
}

} // namespace cudalint
