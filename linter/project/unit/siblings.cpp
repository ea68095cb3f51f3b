#include "project/unit/siblings.h"

#include "frontend/shortcuts/opening.h"
#include "project/cache/parse_key.h"
#include "project/files/text_file.h"
#include "project/unit/parsed_file.h"
#include "project/unit/shared_neighbours.h"
#include "project/workers/this_worker.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/Path.h>

namespace cudalint {
namespace {

constexpr size_t fewestSiblings = 3;
/// Their results come back together, so more would stall the progress line.
constexpr size_t mostSiblings = 24;

struct Outcome {
  bool isAnswer = false;
  std::string text; ///< The encoded result, or the cause of there being none.
};
CUDALINT_STORED(Outcome, isAnswer, text)

Outcome outcomeOf(llvm::Expected<std::string> answer) {
  if (answer)
    return {true, std::move(*answer)};
  return {false, llvm::toString(answer.takeError())};
}

std::string standInPath(llvm::StringRef path) {
  return (parentOf(path) + "/.cudalint-opening" + llvm::sys::path::extension(path)).str();
}

/// What else must be the same, and then the directives.
using Kinship = std::pair<std::string, std::vector<std::string>>;

/// The ways in which a file could share its opening, the shortest first.
std::vector<Kinship> kinshipsOf(const Project &project, FileId file) {
  const SourceTree::File &source = project.tree[file];
  if (source.includes.empty() || !unsavedFilesFor(project, file).empty())
    return {};
  const std::string text = readTextOrNothing(source.path);
  const std::string options =
      llvm::sys::path::extension(source.path).str() + parseOptionsKey(project, file);
  Kinship kinship{options, {}};
  std::vector<Kinship> kinships;
  for (const auto [directive, include] : llvm::zip(openingOf(text), source.outline.includes)) {
    if (isPrecompiled(directive))
      continue;
    kinship.second.push_back(directive.str());
    if (!include.isAngled || include.spelled.starts_with('.'))
      kinship.first = options + parentOf(source.path).str();
    // A library's headers are quick to read, since their bodies are skipped.
    if (project.tree.resolve(include, source.path))
      kinships.push_back(kinship);
  }
  return kinships;
}

class SiblingsChecker {
public:
  SiblingsChecker(const Project &project, const Siblings &siblings, Dump dump)
      : project(project), siblings(siblings), dump(dump) {}

  llvm::Expected<std::string> run() {
    size_t room = 0;
    for (const FileId file : siblings.files)
      if (uint64_t size = 0; !llvm::sys::fs::file_size(project.tree[file].path, size))
        room = std::max<size_t>(room, size);
    const FileId first = siblings.files.front();
    std::optional<ParsedFile> parsed =
        parseAfterOpening(project, first, standInPath(project.tree[first].path),
                          standInFor(siblings.opening, room), [&] { return forkForEach(); });
    // Where the opening could not be shared, each file is parsed from its start.
    const FileId file = chosen ? *chosen : forkForEach();
    return checkUnit(project, file, dump, std::move(parsed));
  }

private:
  /// Returns only in the copies of this worker, each with its file.
  FileId forkForEach() {
    limitThisWorker({.seconds = UINT_MAX, .megabytes = UINT_MAX});
    std::vector<Outcome> outcomes;
    for (const FileId file : siblings.files) {
      const Limits limits = project.configuration.parseSettingsFor(project.tree[file].path).limits;
      std::optional<llvm::Expected<std::string>> answer = awaitCopyOfThisWorker(limits);
      if (!answer)
        return *(chosen = file);
      const Outcome &outcome = outcomes.emplace_back(outcomeOf(std::move(*answer)));
      if (const std::optional<UnitResult> result =
              outcome.isAnswer ? llvm::expectedToOptional(readUnitResult(outcome.text))
                               : std::nullopt)
        shared.count(result->relatedFiles);
    }
    endThisWorker(encode(outcomes));
  }

  const Project &project;
  const Siblings &siblings;
  Dump dump;
  SharedNeighbours shared{project};
  std::optional<FileId> chosen;
};

} // namespace

std::vector<Siblings> groupSiblings(const Project &project, const FileIds &files,
                                    unsigned parallel) {
  const size_t most = std::min(mostSiblings, llvm::divideCeil(files.size(), parallel));
  std::map<FileId, std::vector<Kinship>> kinships;
  std::map<Kinship, size_t> counts;
  if (most >= fewestSiblings)
    for (const FileId file : files)
      for (const Kinship &kinship : kinships[file] = kinshipsOf(project, file))
        ++counts[kinship];
  std::vector<Siblings> groups;
  std::map<Kinship, size_t> lastGroups;
  for (const FileId file : files) {
    const auto longestFirst = llvm::reverse(kinships[file]);
    const auto kinship = llvm::find_if(
        longestFirst, [&](const Kinship &own) { return counts[own] >= fewestSiblings; });
    if (kinship == longestFirst.end()) {
      groups.push_back({{file}});
      continue;
    }
    const auto [last, isNew] = lastGroups.try_emplace(*kinship);
    if (isNew || groups[last->second].files.size() == most) {
      last->second = groups.size();
      groups.push_back({{}, kinship->second});
    }
    groups[last->second].files.push_back(file);
  }
  for (Siblings &group : groups)
    if (group.files.size() == 1)
      group.opening.clear();
  return groups;
}

Job checkingJob(const Project &project, const Siblings &siblings, Dump dump) {
  Job job = checkingJob(project, siblings.files.front(), dump);
  if (!siblings.opening.empty())
    job.run = [&project, &siblings, dump] {
      return SiblingsChecker(project, siblings, dump).run();
    };
  return job;
}

std::vector<llvm::Expected<UnitResult>> readUnitResults(const Siblings &siblings,
                                                        llvm::Expected<std::string> jobOutcome) {
  std::vector<Outcome> outcomes;
  if (siblings.opening.empty())
    outcomes.push_back(outcomeOf(std::move(jobOutcome)));
  else if (llvm::Error error =
               decodeAnswer<std::vector<Outcome>>(std::move(jobOutcome)).moveInto(outcomes))
    outcomes.assign(siblings.files.size(), outcomeOf(std::move(error)));
  std::vector<llvm::Expected<UnitResult>> results;
  results.reserve(outcomes.size());
  for (Outcome &outcome : outcomes)
    results.push_back(outcome.isAnswer ? readUnitResult(std::move(outcome.text))
                                       : llvm::createStringError(outcome.text));
  return results;
}

} // namespace cudalint
