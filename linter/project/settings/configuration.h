#pragma once

#include "project/settings/compile_database.h"
#include "project/settings/settings_file.h"

#include <set>

namespace cudalint {

/// What the command line says, which wins over the settings files and the build.
struct Preferences {
  bool strict = false;
  bool failsOnUnchecked = false;
  bool plansRepros = false;
  std::vector<const Rule *> selected; ///< Empty leaves the choice to the settings.
  std::vector<const Rule *> ignored;
  std::string cudaPath;
  /// Empty to search for one; "none" to use none.
  std::string compileDatabase;
  /// What follows `--`, in place of any compile database.
  std::optional<CompilerFlags> flags;
};

/// Finds, reads and remembers the settings files and compile databases that apply to each file.
/// One that is broken counts as empty, and is reported by `takeError`.
class Configuration {
public:
  Configuration(Preferences preferences, std::string currentFolder)
      : preferences(std::move(preferences)), currentFolder(std::move(currentFolder)) {}

  /// Without the build's flags, which only parsing needs.
  Settings settingsFor(llvm::StringRef path);
  Settings parseSettingsFor(const std::string &path);
  /// Whether the build compiles the file as CUDA, whatever its name.
  bool compilesAsCuda(const std::string &path);
  bool isInDatabase(const std::string &path);

  llvm::Error takeError();
  /// What has no effect in the settings that were asked for so far.
  std::vector<Note> warnings() const;

private:
  const SettingsFile &settingsFileFor(llvm::StringRef folder);
  SettingsFile readSettingsFile(const std::string &path);
  void noticeMisnamedSettings(llvm::StringRef folder);
  const CompileDatabase &databaseAt(const std::string &path);
  const std::vector<std::string> &databasesFor(llvm::StringRef folder);
  CompilerFlags buildFlagsFor(const std::string &path);
  CompilerFlags flagsIn(const std::string &databasePath, const std::string &file);
  void fail(llvm::StringRef path, llvm::StringRef separator, llvm::Error error);

  Preferences preferences;
  std::string currentFolder;
  std::map<std::string, SettingsFile> settingsFiles;             ///< By any folder under one.
  std::map<std::string, std::vector<std::string>> databasePaths; ///< By folder, nearest first.
  std::map<std::string, CompileDatabase> databases;
  std::string firstError;
  std::set<std::pair<Location, std::string>> warned;
};

} // namespace cudalint
