#include "project/cache/parse_key.h"

#include "frontend/compiler/toolkit.h"
#include "project/cache/archive.h"
#include "project/scan/hidden_cuda.h"

#include <llvm/Support/Process.h>

#include <set>

namespace cudalint {

std::vector<std::string> likelyHeaders(const SourceTree &tree, FileId file) {
  std::set<std::string> headers;
  for (const FileId id : tree.withIncludes(file))
    for (const Include &include : tree[id].outline.includes)
      if (isWorthForeseeing(include.spelled, include.isConditional) &&
          !tree.resolve(include, tree[id].path))
        headers.insert(include.spelled);
  return {headers.begin(), headers.end()};
}

std::string parseKey(const Project &project, FileId file) {
  return encode(project.tree[file].path) + parseOptionsKey(project, file);
}

std::string parseOptionsKey(const Project &project, FileId file) {
  const Settings settings = project.configuration.parseSettingsFor(project.tree[file].path);
  Writer key;
  key(settings.flags, macrosOfCudaBuild(project.tree, file, settings.flags),
      likelyHeaders(project.tree, file), settings.options.architecture, settings.cudaPath,
      llvm::expectedToOptional(findToolkitHeaders(settings.cudaPath)).value_or(""));
  for (const char *variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    key(llvm::sys::Process::GetEnv(variable).value_or(""));
  return std::move(key.bytes);
}

} // namespace cudalint
