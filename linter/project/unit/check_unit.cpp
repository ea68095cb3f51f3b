#include "project/unit/check_unit.h"

#include "model/dump.h"
#include "project/cache/parse_key.h"
#include "project/cache/stored_model.h"
#include "project/unit/marked_columns.h"
#include "project/unit/other_builds.h"
#include "project/unit/project_neighbours.h"
#include "project/unit/repro_flags.h"
#include "report/printable.h"
#include "rules/check.h"

#include <llvm/Support/BuryPointer.h>

namespace cudalint {

CUDALINT_STORED(UnitResult, outcome, prelude, includedFiles, relatedFiles, findings, coverage, dump,
                wasParsedAhead)

namespace {

struct CachedResult {
  std::vector<Inputs> inputs; ///< Of the analysis, and of each parse that it read.
  UnitResult result;
};
CUDALINT_STORED(CachedResult, inputs, result)

/// A header may have rules turned on that its includer has not.
std::vector<const Rule *> rulesFor(const Project &project, FileId file) {
  std::vector<Settings> settings;
  for (const FileId included : project.tree.withIncludes(file))
    settings.push_back(project.configuration.settingsFor(project.tree[included].path));
  std::vector<const Rule *> rules;
  for (const Rule *rule : allRules())
    if (llvm::any_of(settings, [&](const Settings &s) { return s.levelOf(*rule) != Level::Off; }))
      rules.push_back(rule);
  return rules;
}

std::string resultKey(const Project &project, FileId file, Dump dump) {
  const std::string &path = project.tree[file].path;
  Writer key;
  key(std::string("result"), parseKey(project, file),
      project.configuration.parseSettingsFor(path).options, dump,
      project.configuration.isInDatabase(path));
  for (const Rule *rule : rulesFor(project, file))
    key(rule->id.str());
  return std::move(key.bytes);
}

Gap unparsedNeighbour(const std::string &unit, llvm::StringRef neighbour) {
  const std::string name = displayPath(neighbour, parentOf(unit));
  return {{unit, 1, 1, 1, 1},
          "unparsed-file",
          "the related file " + name + " could not be parsed",
          "check that file alone to see the cause"};
}

class UnitChecker {
public:
  UnitChecker(const Project &project, FileId file, Dump dump)
      : project(project), file(file), dump(dump),
        settings(project.configuration.parseSettingsFor(project.tree[file].path)),
        rules(rulesFor(project, file)), neighbours(project, file, settings.limits) {}

  llvm::Expected<std::string> run(std::optional<ParsedFile> ready) {
    if (ready)
      parsed = std::move(*ready);
    else if (llvm::Error error = parseHere(project, file).moveInto(parsed))
      return error;
    const UnitResult result = analyse();
    store(result);
    return encode(result);
  }

private:
  void store(const UnitResult &result) const {
    CachedResult cached{{parsed.inputs, Inputs::record({}, neighbours.asked, {}, project)}, result};
    llvm::append_range(cached.inputs, otherInputs);
    for (const auto &[id, neighbour] : neighbours.parsed)
      cached.inputs.push_back(neighbour ? neighbour->inputs : Inputs());
    if (llvm::all_of(cached.inputs, [](const Inputs &inputs) { return inputs.fingerprint != 0; }))
      project.cache.store(resultKey(project, file, dump), encode(cached));
  }

  UnitResult analyse() {
    const ParseResult &parse = parsed.result;
    UnitResult result;
    result.prelude = parse.prelude;
    result.includedFiles = parse.includedFiles;
    result.wasParsedAhead = parsed.wasParsedAhead;
    result.outcome = {.path = project.tree[file].path,
                      .missingHeaders = parse.missingHeaders,
                      .errorCount = parse.errorCount,
                      .errors = parse.errors,
                      .lostLaunches = parse.lostLaunches,
                      .assumedMacros = parsed.assumedMacros};
    llvm::raw_string_ostream dumped(result.dump);
    if (dump == Dump::Model)
      dumpModule(parse.module, dumped);
    else if (dump == Dump::Trace)
      dumpTraces(parse.module, settings.options, neighbours, dumped);
    else
      check(result);
    return result;
  }

  void check(UnitResult &result) {
    CheckResult checked = checkModule(parsed.result.module, rules, settings.options, neighbours);
    const std::vector<std::string> assumedAtFirst = parsed.assumedMacros;
    checkOtherBuilds(project, file, parsed, checked, [&](const Module &module, const Inputs &read) {
      otherInputs.push_back(read);
      return checkModule(module, rules, settings.options, neighbours);
    });
    addReproFlags(project, file, parsed, assumedAtFirst, checked.findings);
    result.includedFiles = parsed.result.includedFiles;
    result.outcome.assumedMacros = parsed.assumedMacros;
    result.findings = std::move(checked.findings);
    result.coverage = std::move(checked.coverage);
    discountByteOrderMarks(parsed.result.module, result);
    for (const auto &[id, neighbour] : neighbours.parsed) {
      result.relatedFiles.push_back(project.tree[id].path);
      if (neighbour)
        llvm::append_range(result.relatedFiles, neighbour->result.includedFiles);
      else
        result.coverage.hostGaps.push_back(
            unparsedNeighbour(project.tree[file].path, project.tree[id].path));
    }
  }

  const Project &project;
  FileId file;
  Dump dump;
  Settings settings;
  std::vector<const Rule *> rules;
  ProjectNeighbours neighbours;
  ParsedFile parsed;
  std::vector<Inputs> otherInputs; ///< Of the other builds.
};

} // namespace

std::optional<UnitResult> cachedResult(const Project &project, FileId file, Dump dump) {
  std::optional<CachedResult> cached =
      decode<CachedResult>(project.cache.load(resultKey(project, file, dump)).value_or(""));
  const auto areUnchanged = [&](const Inputs &inputs) { return inputs.areUnchanged(project); };
  if (!cached || !llvm::all_of(cached->inputs, areUnchanged))
    return std::nullopt;
  cached->result.outcome.wasCached = true;
  return std::move(cached->result);
}

llvm::Expected<std::string> checkUnit(const Project &project, FileId file, Dump dump,
                                      std::optional<ParsedFile> parsed) {
  auto checker = std::make_unique<UnitChecker>(project, file, dump);
  llvm::Expected<std::string> outcome = checker->run(std::move(parsed));
  llvm::BuryPointer(std::move(checker)); // The worker's exit frees the models sooner.
  return outcome;
}

Job checkingJob(const Project &project, FileId file, Dump dump) {
  const auto run = [&project, file, dump] { return checkUnit(project, file, dump, std::nullopt); };
  return {run, project.configuration.parseSettingsFor(project.tree[file].path).limits};
}

llvm::Expected<UnitResult> readUnitResult(llvm::Expected<std::string> jobOutcome) {
  return decodeAnswer<UnitResult>(std::move(jobOutcome));
}

} // namespace cudalint
