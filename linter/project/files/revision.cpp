#include "project/files/revision.h"

#include "frontend/compiler/encoding.h"
#include "model/file_kind.h"
#include "project/files/git.h"
#include "project/files/paths.h"
#include "project/files/project_root.h"

#include <llvm/Support/Path.h>

namespace cudalint {
namespace {

using Texts = std::map<std::string, std::string>;

/// Where the histories part, or the revision itself if a shallow clone cannot tell.
llvm::Expected<std::string> baseCommit(llvm::StringRef root, const std::string &revision) {
  llvm::Expected<std::string> named =
      git(root, {"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
  if (!named)
    return llvm::createStringError("cannot find the revision '" + revision +
                                   "': " + llvm::toString(named.takeError()));
  const std::string commit = llvm::StringRef(*named).trim().str();
  const std::string base =
      llvm::expectedToOptional(git(root, {"merge-base", commit, "HEAD"})).value_or(commit);
  return llvm::StringRef(base).trim().str();
}

llvm::StringRef takeField(llvm::StringRef &fields) {
  llvm::StringRef field;
  std::tie(field, fields) = fields.split('\0');
  return field;
}

/// Settings that keep git from running the repository's filters on the files that it compares.
llvm::Expected<std::vector<std::string>> withoutFilters(llvm::StringRef root) {
  llvm::Expected<std::string> keys = git(root, {"config", "--list", "--name-only", "-z"});
  if (!keys)
    return keys.takeError();
  std::vector<std::string> settings;
  for (llvm::StringRef rest = *keys; !rest.empty();) {
    const llvm::StringRef key = takeField(rest);
    if (!key.starts_with("filter."))
      continue;
    if (key.contains('='))
      return llvm::createStringError("git's setting '" + key + "' cannot be turned off");
    settings.push_back(key.str() + "=");
  }
  return settings;
}

/// Tells the files that may be code: by their ending, or since some `#include` names them.
class SourceNames {
public:
  explicit SourceNames(llvm::StringRef root) : root(root) {}

  llvm::Expected<bool> contains(llvm::StringRef path) {
    if (kindOf(path) != FileKind::Other)
      return true;
    if (!includes)
      if (llvm::Error error = git(root, {"grep", "-hIE", "--no-color", "--no-textconv",
                                         "--untracked", "^\\s*#\\s*include"})
                                  .moveInto(includes))
        return error;
    const std::string name = llvm::sys::path::filename(path).str();
    return includes->find(name + "\"") != std::string::npos ||
           includes->find(name + ">") != std::string::npos;
  }

private:
  llvm::StringRef root;
  std::optional<std::string> includes;
};

llvm::Error addChanged(llvm::StringRef root, const std::string &base, SourceNames &sources,
                       Texts &texts) {
  llvm::Expected<std::vector<std::string>> settings = withoutFilters(root);
  if (!settings)
    return settings.takeError();
  llvm::Expected<std::string> changes =
      git(root,
          {"diff", "--name-status", "--find-renames", "--no-ext-diff", "--no-textconv",
           "--ignore-submodules", "-z", base, "--"},
          *settings);
  if (!changes)
    return changes.takeError();
  for (llvm::StringRef rest = *changes; !rest.empty();) {
    const llvm::StringRef status = takeField(rest);
    const llvm::StringRef oldName = takeField(rest);
    const llvm::StringRef name = status.starts_with("R") ? takeField(rest) : oldName;
    llvm::Expected<bool> isSource = sources.contains(name);
    if (!isSource)
      return isSource.takeError();
    if (!*isSource)
      continue;
    llvm::Expected<std::string> bytes =
        status == "A" ? std::string() : git(root, {"cat-file", "blob", base + ":" + oldName.str()});
    if (!bytes)
      return bytes.takeError();
    // The old text of other files still includes a renamed header by its old name.
    texts[joinPath(root, oldName)] = texts[joinPath(root, name)] =
        transcodeUtf16(*bytes).value_or(*bytes);
  }
  return llvm::Error::success();
}

llvm::Error addUntracked(llvm::StringRef root, SourceNames &sources, Texts &texts) {
  llvm::Expected<std::string> names =
      git(root, {"ls-files", "--others", "--exclude-standard", "-z"});
  if (!names)
    return names.takeError();
  for (llvm::StringRef rest = *names; !rest.empty();) {
    const llvm::StringRef name = takeField(rest);
    llvm::Expected<bool> isSource = sources.contains(name);
    if (!isSource)
      return isSource.takeError();
    if (*isSource)
      texts.try_emplace(joinPath(root, name));
  }
  return llvm::Error::success();
}

} // namespace

llvm::Expected<Texts> textsBeforeChange(const std::string &revision,
                                        llvm::StringRef currentFolder) {
  const std::optional<std::string> root = findGitRoot(currentFolder);
  if (!root)
    return llvm::createStringError("--diff needs the current folder to be in a git repository");
  llvm::Expected<std::string> base = baseCommit(*root, revision);
  if (!base)
    return base.takeError();
  Texts texts;
  SourceNames sources(*root);
  if (llvm::Error error = addChanged(*root, *base, sources, texts))
    return error;
  if (llvm::Error error = addUntracked(*root, sources, texts))
    return error;
  return texts;
}

} // namespace cudalint
