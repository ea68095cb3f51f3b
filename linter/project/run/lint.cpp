#include "project/run/lint.h"

#include "frontend/disk/stamp.h"
#include "frontend/parse.h"
#include "project/run/gate.h"
#include "project/run/gather.h"
#include "project/run/lost_kernels.h"
#include "project/run/misspelt_suppressions.h"
#include "project/run/unused_suppressions.h"
#include "project/scan/discovery.h"
#include "project/scan/schedule.h"
#include "project/unit/shared_neighbours.h"
#include "project/unit/siblings.h"

namespace cudalint {
namespace {

/// A long file that starts last would keep one worker busy while the others idle.
void putLargestFirst(const SourceTree &tree, FileIds &units) {
  std::map<FileId, size_t> names;
  for (const FileId unit : units)
    for (const FileId file : tree.withIncludes(unit))
      names[unit] += tree[file].outline.used.sorted.size();
  llvm::sort(units,
             [&](FileId a, FileId b) { return std::tie(names[b], a) < std::tie(names[a], b); });
}

class Linting {
public:
  explicit Linting(const LintRequest &request)
      : request(request), configuration(request.preferences, request.currentFolder) {}

  llvm::Expected<Report> lint(Sources &sources) {
    const std::vector<Selection> selections =
        discover(request.paths, request.currentFolder, configuration, request.cache, report,
                 request.changedFiles);
    for (const Selection &selection : selections) {
      for (const FileId file : selection.files)
        report.requested.insert(selection.project->tree[file].path);
      if (llvm::Error error =
              check(*selection.project, scope.add(selection, request.checksIncluders)))
        return error;
    }
    gather(results, scope, configuration, sources, report);
    if (request.reportsUnusedSuppressions)
      reportUnusedSuppressions(results, configuration, sources, report);
    if (request.failsOnLostKernels)
      llvm::append_range(report.failures, filesWithLostKernels(results, report.coverage));
    if (request.dump == Dump::Nothing)
      report.gate = gateOf(report, request.paths, request.currentFolder, configuration);
    if (llvm::Error error = configuration.takeError())
      return error;
    llvm::sort(report.failures);
    report.failures.erase(llvm::unique(report.failures), report.failures.end());
    report.warnings = configuration.warnings();
    for (const Selection &selection : selections)
      warnOfSuppressions(selection, sources);
    if (!llvm::all_of(report.parsed, std::mem_fn(&FileOutcome::wasCached)))
      tendCache();
    return std::move(report);
  }

private:
  /// In the selected files, in their own project's headers, and in any that a finding stands in.
  void warnOfSuppressions(const Selection &selection, Sources &sources) {
    const SourceTree &tree = selection.project->tree;
    std::set<FileId> files(selection.files.begin(), selection.files.end());
    for (const FileId selected : selection.files)
      for (const FileId header : tree.withIncludes(selected))
        if (const std::string &path = tree[header].path;
            tree[header].outline.mayHaveSuppressions && !files.contains(header) &&
            selection.dependencies.around(path).empty() &&
            !configuration.settingsFor(path).isExcluded)
          files.insert(header);
    for (const Finding &finding : report.findings)
      if (const std::optional<FileId> file = tree.find(finding.location.path);
          file && !report.dependencyFiles.contains(finding.location.path))
        files.insert(*file);
    for (const FileId file : files)
      if (tree[file].outline.mayHaveSuppressions)
        llvm::append_range(report.warnings, misspeltSuppressions(tree[file].path, sources));
  }

  void tendCache() {
    request.cache.trim();
    if (llvm::Error error = request.cache.checkWritable())
      report.warnings.push_back({{},
                                 "the cache in " + request.cache.folder() + " cannot be written (" +
                                     llvm::toString(std::move(error)) +
                                     "), so every run is many times slower; set XDG_CACHE_HOME to "
                                     "a folder that can, or pass --no-cache"});
  }

  llvm::Error check(const Project &project, const FileIds &files) {
    Schedule schedule(project.tree, project.programs, files);
    for (FileIds round = schedule.nextRound(); !round.empty(); round = schedule.nextRound()) {
      putLargestFirst(project.tree, round);
      started += round.size();
      FileIds changed;
      for (const FileId file : round)
        if (std::optional<UnitResult> cached = cachedResult(project, file, request.dump))
          finish(project.tree, file, std::move(*cached), schedule);
        else
          changed.push_back(file);
      if (llvm::Error error = checkInWorkers(project, changed, schedule))
        return error;
    }
    return llvm::Error::success();
  }

  llvm::Error checkInWorkers(const Project &project, const FileIds &files, Schedule &schedule) {
    const std::vector<Siblings> groups = groupSiblings(project, files, request.jobs);
    std::vector<Job> jobs;
    jobs.reserve(groups.size());
    for (const Siblings &group : groups)
      jobs.push_back(checkingJob(project, group, request.dump));
    if (llvm::Error error = configuration.takeError())
      return error;
    SharedNeighbours shared(project);
    runJobs(jobs, request.jobs, [&](size_t job, llvm::Expected<std::string> outcome) {
      for (auto &&[file, result] :
           llvm::zip(groups[job].files, readUnitResults(groups[job], std::move(outcome)))) {
        if (result && job + request.jobs < jobs.size()) {
          preloadPrelude(result->prelude);
          shared.count(result->relatedFiles);
        }
        finish(project.tree, file, std::move(result), schedule);
      }
    });
    return llvm::Error::success();
  }

  void finish(const SourceTree &tree, FileId file, llvm::Expected<UnitResult> result,
              Schedule &schedule) {
    const std::string &path = tree[file].path;
    if (request.onProgress)
      request.onProgress(++finished, started, path);
    if (!result) {
      // A unit that was parsed only for a header's sake is no loss: that gets another try.
      const std::string cause = llvm::toString(result.takeError());
      if (scope.contains(path))
        report.failures.push_back({path, cause});
      return;
    }
    if (request.onResult)
      request.onResult(*result);
    for (const std::string &header : result->includedFiles)
      if (const std::optional<FileId> id = tree.find(header))
        schedule.markSeen(*id);
    results[path] = std::move(*result);
  }

  const LintRequest &request;
  const StampMemo stamps;
  Configuration configuration;
  Report report;
  Scope scope;
  std::map<std::string, UnitResult> results;
  size_t started = 0;
  size_t finished = 0;
};

} // namespace

llvm::Expected<Report> lint(const LintRequest &request, Sources &sources) {
  return Linting(request).lint(sources);
}

} // namespace cudalint
