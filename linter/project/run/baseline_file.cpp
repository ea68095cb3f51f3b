#include "project/run/baseline_file.h"

#include "project/files/named_files.h"
#include "project/files/paths.h"
#include "project/files/project_root.h"
#include "report/known/baseline.h"
#include "report/known/known_kernels.h"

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
  llvm::Expected<std::vector<Identity>> entries = parseBaseline(*text);
  if (!entries)
    return llvm::createStringError(path + ":" + llvm::toString(entries.takeError()));
  return BaselineFile{rootOfBaseline(path, currentFolder), std::move(*entries)};
}

llvm::Error writeBaseline(const std::string &path, const Report &report, Sources &sources,
                          llvm::StringRef currentFolder) {
  if (!report.failures.empty())
    return llvm::createStringError(path + " was not written, since it would be incomplete");
  if (report.gate.lacksFiles)
    return llvm::createStringError(path + " was not written, since no file was checked");
  const std::string root = rootOfBaseline(path, currentFolder);
  std::vector<Identity> identities;
  identities.reserve(report.findings.size() + report.gate.kernels.size());
  for (const Finding &finding : report.findings)
    identities.push_back(identityOf(finding, sources, root));
  for (const KernelCoverage &kernel : report.gate.kernels)
    identities.push_back(identityOf(kernel, root));
  return writeNamedFile(path, baselineText(std::move(identities)));
}

} // namespace cudalint
