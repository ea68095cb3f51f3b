#include "project/files/path_pattern.h"

#include "project/files/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <fnmatch.h>

namespace cudalint {
namespace {

constexpr llvm::StringLiteral anyFolders = "**";

std::vector<std::string> stepsOf(llvm::StringRef path) {
  std::vector<std::string> steps;
  for (const llvm::StringRef step : llvm::split(path, '/'))
    if (!step.empty() && step != ".")
      steps.push_back(step.str());
  return steps;
}

/// Only the last `**` is ever retried, so the time is never exponential.
bool matches(const std::vector<std::string> &pattern, const std::vector<std::string> &path) {
  size_t inPattern = 0;
  size_t inPath = 0;
  std::optional<std::pair<size_t, size_t>> retry;
  while (inPath < path.size()) {
    const bool hasStep = inPattern < pattern.size();
    if (hasStep && pattern[inPattern] == anyFolders) {
      retry = {++inPattern, inPath};
    } else if (hasStep && fnmatch(pattern[inPattern].c_str(), path[inPath].c_str(), 0) == 0) {
      ++inPattern;
      ++inPath;
    } else if (retry) {
      inPattern = retry->first;
      inPath = ++retry->second;
    } else {
      return false;
    }
  }
  return inPattern == pattern.size();
}

} // namespace

void PathPatterns::add(llvm::StringRef line) {
  line = line.rtrim('\r');
  while (line.ends_with(" ") && !line.ends_with("\\ "))
    line = line.drop_back();
  if (line.empty() || line.starts_with("#"))
    return;
  Pattern pattern;
  pattern.isNegated = line.consume_front("!");
  pattern.foldersOnly = line.consume_back("/");
  pattern.steps = stepsOf(line);
  if (!line.contains('/'))
    pattern.steps.insert(pattern.steps.begin(), anyFolders.str());
  patterns.push_back(std::move(pattern));
}

std::optional<bool> PathPatterns::verdict(llvm::StringRef path, bool isFolder) const {
  if (patterns.empty() || !isWithin(path, folder))
    return std::nullopt;
  const std::vector<std::string> steps = stepsOf(path.drop_front(folder.size()));
  for (const Pattern &pattern : llvm::reverse(patterns))
    if ((isFolder || !pattern.foldersOnly) && matches(pattern.steps, steps))
      return !pattern.isNegated;
  return std::nullopt;
}

bool PathPatterns::cover(llvm::StringRef file) const {
  for (llvm::StringRef path = file; path.size() > folder.size(); path = parentOf(path))
    if (const std::optional<bool> matched = verdict(path, /*isFolder=*/path != file))
      return *matched;
  return false;
}

} // namespace cudalint
