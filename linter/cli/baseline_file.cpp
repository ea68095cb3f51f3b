#include "cli/baseline_file.h"

#include "cli/named_files.h"
#include "project/files/paths.h"
#include "project/files/project_root.h"
#include "report/baseline.h"

namespace cudalint {
namespace {

constexpr uint64_t largestBaselineMegabytes = 256;

/// A baseline must fit any checkout, whichever folder cudalint is run in.
std::string rootOfBaseline(const std::string &path, llvm::StringRef currentFolder) {
  return findGitRoot(currentFolder).value_or(parentOf(canonicalPath(currentFolder, path)).str());
}

} // namespace

llvm::Expected<BaselineFile> readBaseline(const std::string &path, llvm::StringRef currentFolder) {
  llvm::Expected<std::string> text = readNamedFile(path, largestBaselineMegabytes);
  if (!text)
    return text.takeError();
  llvm::Expected<std::vector<Identity>> findings = parseBaseline(*text);
  if (!findings)
    return llvm::createStringError(path + ":" + llvm::toString(findings.takeError()));
  return BaselineFile{rootOfBaseline(path, currentFolder), std::move(*findings)};
}

llvm::Error writeBaseline(const std::string &path, const Report &report, Sources &sources,
                          llvm::StringRef currentFolder) {
  if (!report.failures.empty())
    return llvm::createStringError(path + " was not written, since it would be incomplete");
  const std::string root = rootOfBaseline(path, currentFolder);
  std::vector<Identity> identities;
  identities.reserve(report.findings.size());
  for (const Finding &finding : report.findings)
    identities.push_back(identityOf(finding, sources, root));
  return writeNamedFile(path, baselineText(std::move(identities)));
}

} // namespace cudalint
