#pragma once

#include "project/files/path_pattern.h"
#include "project/settings/settings.h"

#include <functional>

namespace cudalint {

/// A `.cudalint.yaml`, checked and ready to apply.
struct SettingsFile {
  using Edit = std::function<void(Settings &)>;
  struct Override {
    PathPatterns paths;
    std::vector<Edit> edits;
  };

  std::vector<Edit> edits;
  PathPatterns excluded{""};
  std::vector<Override> overrides;
  std::vector<Note> warnings; ///< What has no effect. A place has only its line.

  Settings settingsFor(llvm::StringRef path) const;
};

/// What both the top level and an override accept, as in `limits.seconds`. The schema must agree.
std::vector<std::string> keysOfSection();

/// An error starts with the line and column, as in "3:5: unknown key".
llvm::Expected<SettingsFile> parseSettings(const std::string &text, llvm::StringRef folder);

} // namespace cudalint
