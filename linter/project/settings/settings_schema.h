// The settings as people and their editors see them. settings_file.cpp is what reads them.
#pragma once

#include <string>

namespace cudalint {

/// The JSON schema of a settings file.
std::string settingsSchema();

/// A settings file that shows every key, in comments.
std::string settingsTemplate();

} // namespace cudalint
