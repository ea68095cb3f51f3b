#include "project/settings/configuration.h"

#include "model/file_kind.h"
#include "project/files/paths.h"
#include "project/files/project_root.h"
#include "project/files/text_file.h"
#include "report/formats/portable.h"
#include "report/printable.h"

#include <llvm/Support/FileSystem.h>

namespace cudalint {
namespace {

constexpr uint64_t largestSettingsMegabytes = 1;
constexpr uint64_t largestDatabaseMegabytes = 1024;

void applyRuleChoices(const Preferences &preferences, Settings &settings) {
  if (!preferences.selected.empty()) {
    for (const Rule *rule : allRules()) {
      if (!llvm::is_contained(preferences.selected, rule))
        settings.levels[rule->id.str()] = Level::Off;
      else if (settings.levelOf(*rule) == Level::Off)
        settings.levels[rule->id.str()] = Level::On;
    }
  }
  for (const Rule *rule : preferences.ignored)
    settings.levels[rule->id.str()] = Level::Off;
}

} // namespace

Settings Configuration::settingsFor(llvm::StringRef path) {
  Settings settings = settingsFileFor(parentOf(path)).settingsFor(path);
  settings.options.strict |= preferences.strict;
  settings.options.plansRepros = preferences.plansRepros;
  settings.failsOnUnchecked |= preferences.failsOnUnchecked;
  if (!preferences.cudaPath.empty())
    settings.cudaPath = preferences.cudaPath;
  applyRuleChoices(preferences, settings);
  return settings;
}

Settings Configuration::parseSettingsFor(const std::string &path) {
  Settings settings = settingsFor(path);
  const CompilerFlags build = buildFlagsFor(path);
  // Of two definitions of a macro, the later one holds.
  const bool buildWins = preferences.flags.has_value();
  settings.flags.insert(buildWins ? settings.flags.end() : settings.flags.begin(),
                        build.flags.begin(), build.flags.end());
  if (build.architecture && (buildWins || !settings.statesArchitecture))
    settings.options.architecture = *build.architecture;
  settings.options.perThreadDefaultStream |= build.perThreadDefaultStream;
  return settings;
}

bool Configuration::isInDatabase(const std::string &path) {
  return !preferences.flags &&
         llvm::any_of(databasesFor(parentOf(path)), [&](const std::string &database) {
           return databaseAt(database).lists(path);
         });
}

bool Configuration::compilesAsCuda(const std::string &path) {
  return buildFlagsFor(path).compilesCuda;
}

llvm::Error Configuration::takeError() {
  return firstError.empty() ? llvm::Error::success()
                            : llvm::createStringError(std::exchange(firstError, ""));
}

std::vector<Note> Configuration::warnings() const {
  std::vector<Note> notes;
  notes.reserve(warned.size());
  for (const auto &[location, message] : warned)
    notes.push_back({location, message});
  return notes;
}

void Configuration::fail(llvm::StringRef path, llvm::StringRef separator, llvm::Error error) {
  const std::string message = llvm::toString(std::move(error));
  if (firstError.empty())
    firstError = displayPath(path, currentFolder) + separator.str() + message;
}

const SettingsFile &Configuration::settingsFileFor(llvm::StringRef folder) {
  const auto [entry, isNew] = settingsFiles.try_emplace(folder.str());
  if (isNew && !folder.empty()) {
    noticeMisnamedSettings(folder);
    const std::string path = joinPath(folder, settingsFileName);
    const bool isHere = llvm::sys::fs::exists(path) || llvm::sys::fs::is_symlink_file(path);
    entry->second = isHere ? readSettingsFile(path) : settingsFileFor(parentOf(folder));
  }
  return entry->second;
}

void Configuration::noticeMisnamedSettings(llvm::StringRef folder) {
  for (const char *name : {".cudalint.yml", ".cudalint", ".cudalint.yaml.txt", ".cudalint.toml",
                           ".cudalint.json", "cudalint.yaml", "cudalint.yml", "cudalint.toml"}) {
    if (const std::string path = joinPath(folder, name); llvm::sys::fs::is_regular_file(path))
      warned.emplace(Location{path},
                     "it is not read; settings must be in a file named " + settingsFileName.str());
  }
}

SettingsFile Configuration::readSettingsFile(const std::string &path) {
  llvm::Expected<std::string> text = readText(path, largestSettingsMegabytes);
  if (!text) {
    fail(path, ": ", text.takeError());
    return {};
  }
  llvm::Expected<SettingsFile> file = parseSettings(asUtf8(*text), parentOf(path));
  if (!file) {
    fail(path, ":", file.takeError());
    return {};
  }
  for (const Note &warning : std::exchange(file->warnings, {}))
    warned.emplace(Location{path, warning.location.line}, warning.message);
  return std::move(*file);
}

const CompileDatabase &Configuration::databaseAt(const std::string &path) {
  const auto [entry, isNew] = databases.try_emplace(path);
  if (isNew) {
    llvm::Expected<std::string> text = readText(path, largestDatabaseMegabytes);
    llvm::Expected<CompileDatabase> database =
        text ? CompileDatabase::parse(*text, parentOf(path)) : text.takeError();
    if (database)
      entry->second = std::move(*database);
    else
      fail(path, ": ", database.takeError());
  }
  return entry->second;
}

const std::vector<std::string> &Configuration::databasesFor(llvm::StringRef folder) {
  const auto [entry, isNew] = databasePaths.try_emplace(folder.str());
  std::vector<std::string> &paths = entry->second;
  if (!isNew || preferences.compileDatabase == "none")
    return paths;
  if (!preferences.compileDatabase.empty()) {
    paths = {preferences.compileDatabase};
  } else if (!folder.empty() && !isSharedFolder(folder)) {
    paths = compileDatabasesAt(folder);
    llvm::append_range(paths, databasesFor(parentOf(folder)));
  }
  return paths;
}

CompilerFlags Configuration::buildFlagsFor(const std::string &path) {
  if (preferences.flags)
    return *preferences.flags;
  const std::vector<std::string> &candidates = databasesFor(parentOf(path));
  for (const std::string &databasePath : candidates)
    if (databaseAt(databasePath).lists(path))
      return flagsIn(databasePath, path);
  if (isHeader(kindOf(path)))
    for (const std::string &databasePath : candidates)
      if (const std::optional<std::string> source = databaseAt(databasePath).nearestTo(path))
        return flagsIn(databasePath, *source);
  return {};
}

CompilerFlags Configuration::flagsIn(const std::string &databasePath, const std::string &file) {
  llvm::Expected<CompilerFlags> flags = databaseAt(databasePath).flagsFor(file);
  if (flags)
    return std::move(*flags);
  fail(databasePath, ": ", flags.takeError());
  return {};
}

} // namespace cudalint
