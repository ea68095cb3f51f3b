#include "project/unit/other_builds.h"

#include "project/scan/hidden_cuda.h"
#include "project/unit/repro_flags.h"

#include <llvm/Support/Path.h>

namespace cudalint {
namespace {

constexpr size_t mostBuilds = 6;

bool isUnread(const Gap &gap) { return gap.reason == unreadCodeName; }

bool isSkipped(const Location &location, const Module &module) {
  const auto isItsFile = [&](const SourceFile &file) { return file.path == location.path; };
  return llvm::none_of(module.files, isItsFile) ||
         llvm::any_of(module.skippedRegions, [&](Place region) {
           if (!isItsFile(*region.file))
             return false;
           const Location skipped = region.locate();
           return skipped.line <= location.line && location.line < skipped.endLine;
         });
}

/// What stands in a skipped region: a kernel's name, or the line after the directive.
Location subjectOf(const LaunchCoverage &record, const Gap &gap) {
  Location inside = gap.location;
  ++inside.line;
  return record.context == LaunchCoverage::Context::NoLaunch && record.accesses.empty() &&
                 record.kernel.path == inside.path && record.kernel.line >= inside.line
             ? record.kernel
             : inside;
}

/// Drops each complaint about code that `module` has read.
void forgive(UnitCoverage &coverage, const Module &module) {
  std::erase_if(coverage.launches, [&](LaunchCoverage &record) {
    const size_t count = std::erase_if(record.gaps, [&](const Gap &gap) {
      return isUnread(gap) && !isSkipped(subjectOf(record, gap), module);
    });
    return count > 0 && record.gaps.empty() && record.context == LaunchCoverage::Context::NoLaunch;
  });
}

bool isWanted(const Build &build, const UnitCoverage &coverage) {
  return build.hidesKernels || llvm::any_of(coverage.launches, [&](const LaunchCoverage &record) {
           return llvm::any_of(record.gaps, [&](const Gap &gap) {
             return isUnread(gap) && gap.location.line == build.line &&
                    llvm::sys::path::filename(gap.location.path) ==
                        llvm::sys::path::filename(build.path);
           });
         });
}

class Builds {
public:
  Builds(const Project &project, FileId file, const ParsedFile &first)
      : project(project), request(requestFor(project, file, asked)) {
    addDefines(request.flags, first.assumedMacros);
    request.integerTypes = first.result.integerTypes;
    addFrom(first.result, {});
  }

  /// Nothing once all that are wanted have been tried.
  std::optional<Build> next(const UnitCoverage &coverage) {
    while (!waiting.empty() && tried.size() < mostBuilds) {
      Build build = std::move(waiting.front());
      waiting.pop_front();
      if (isWanted(build, coverage) && tried.emplace(build.architecture, build.macros).second)
        return build;
    }
    return std::nullopt;
  }

  std::optional<ParsedFile> parse(const Build &build) {
    const auto began = std::chrono::system_clock::now();
    ParseRequest changed = request;
    changed.architecture = build.architecture;
    addDefines(changed.flags, build.macros);
    const PathLog log;
    std::optional<ParseResult> result = llvm::expectedToOptional(parseFile(changed));
    if (!result)
      return std::nullopt;
    addFrom(*result, build);
    return ParsedFile{std::move(*result),
                      {},
                      Inputs::record(pathsOutsideCache(log, project.cache), asked, began, project)};
  }

private:
  /// A region within another needs the outer one's macros too.
  void addFrom(const ParseResult &result, const Build &outer) {
    for (Build build : result.otherBuilds) {
      const auto isUsersChoice = [&](llvm::StringRef macro) {
        return isDecided(macro.split('=').first, request.flags);
      };
      const bool isKnown =
          !seen.emplace(build.path, build.line, build.architecture, build.macros).second;
      if (isKnown || llvm::any_of(build.macros, isUsersChoice))
        continue;
      llvm::append_range(build.macros, outer.macros);
      llvm::sort(build.macros);
      waiting.push_back(std::move(build));
    }
  }

  const Project &project;
  std::set<Inquiry> asked;
  ParseRequest request;
  std::deque<Build> waiting;
  std::set<std::tuple<std::string, unsigned, unsigned, std::vector<std::string>>> seen;
  std::set<std::pair<unsigned, std::vector<std::string>>> tried;
};

} // namespace

void checkOtherBuilds(const Project &project, FileId file, ParsedFile &parsed, CheckResult &checked,
                      llvm::function_ref<CheckResult(const Module &, const Inputs &)> check) {
  // A database says how the file is built.
  if (parsed.result.otherBuilds.empty() ||
      project.configuration.isInDatabase(project.tree[file].path))
    return;
  Builds builds(project, file, parsed);
  std::deque<ParsedFile> others;
  while (const std::optional<Build> build = builds.next(checked.coverage)) {
    std::optional<ParsedFile> other = builds.parse(*build);
    if (!other)
      continue;
    const ParsedFile &kept = others.emplace_back(std::move(*other));
    CheckResult more = check(kept.result.module, kept.inputs);
    for (Finding &finding : more.findings)
      if (llvm::none_of(checked.findings, [&](const Finding &known) {
            return known.rule == finding.rule && known.location == finding.location;
          })) {
        addReproFlags(*build, finding.recipe);
        checked.findings.push_back(std::move(finding));
      }
    llvm::append_range(checked.coverage.launches, more.coverage.launches);
    llvm::append_range(checked.coverage.hostGaps, more.coverage.hostGaps);
    llvm::append_range(parsed.result.includedFiles, kept.result.includedFiles);
    for (const llvm::StringRef macro : build->macros)
      if (!macro.starts_with('_'))
        parsed.assumedMacros.push_back((macro.ends_with("=1") ? macro.drop_back(2) : macro).str());
    forgive(checked.coverage, parsed.result.module);
    for (const ParsedFile &each : others)
      forgive(checked.coverage, each.result.module);
  }
}

} // namespace cudalint
