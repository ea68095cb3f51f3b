#pragma once

#include "frontend/compiler/header_query.h"
#include "model/module.h"

#include <llvm/Support/Error.h>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cudalint {

struct ParseRequest {
  /// Lets an editor pay for a file's headers once, not at every edit.
  struct Pause {
    std::string path; ///< One of the unsaved files.
    /// Called once the `#include`s at its top are read. It must take the pause out of the request,
    /// and may change the rest of that file's text there.
    std::function<void()> wait;
  };

  std::string path; ///< Absolute.
  /// Clang's spelling of `-I`, `-isystem`, `-D`, `-U`, `-include` and `-std`.
  std::vector<std::string> flags;
  unsigned architecture = 80;
  std::string cudaPath;       ///< Empty to search for a toolkit; "none" for our own declarations.
  std::string cacheDirectory; ///< For precompiled headers; empty for none.
  std::map<std::string, std::string> unsavedFiles; ///< Text to use in place of the file's.
  /// The absolute path of a project header that the include path lacks.
  std::function<std::optional<std::string>(const HeaderQuery &)> findHeader;
  /// Whether this file is the one, of all that include a header, to check its unused templates.
  std::function<bool(llvm::StringRef header)> ownsHeader;
  /// Headers that it seems to include, as spelled. Knowing them saves a false start.
  std::vector<std::string> likelyHeaders;
  /// What a parse with other macros found them to be. Knowing them saves a parse.
  std::vector<std::string> integerTypes;
  std::optional<Pause> pause;
  /// If set, `path` is an unsaved stand-in (see `opening.h`). This is called once that is read, and
  /// must make the request one for a file with the same opening and flags.
  std::function<void()> chooseFile;
  /// The model may then lack code from which no finding can lead into the main file.
  bool isOnlyMainFileShown = false;
};

/// Another way to build a file, in which the preprocessor reads a region that it has skipped.
struct Build {
  unsigned architecture = 0;
  std::vector<std::string> macros; ///< As in `USE_GPU=1`.
  std::string path;
  unsigned line = 0;         ///< Where the region starts.
  bool hidesKernels = false; ///< Whole kernels or launches, and not only a part of one.
};

struct ParseResult {
  Module module;
  std::string prelude; ///< The file in the cache that the system's headers came from, if any.
  std::vector<std::string> includedFiles; ///< The user's headers, absolute.
  std::vector<std::string> missingHeaders;
  unsigned standard =
      0; ///< Of C++. Without a flag, it is the one that the code turned out to need.
  unsigned errorCount = 0;
  std::vector<std::string> errors; ///< The first few, as Clang prints them.
  /// The user's launches that errors kept out of the tree. A launch in a template that nothing
  /// instantiates is missing from the module too, but is not counted here.
  unsigned lostLaunches = 0;
  /// Undefined macros whose `#ifdef` hid kernels, launches, or names that the file then missed.
  /// The one that hid most comes first.
  std::vector<std::string> hidingMacros;
  std::vector<Build> otherBuilds;
  std::vector<std::string> integerTypes; ///< Unknown types that turned out to count or index.
  bool isPartial = false;                ///< Code was left out, as `isOnlyMainFileShown` allows.
};

/// Whether a header belongs in `likelyHeaders`.
bool isWorthForeseeing(llvm::StringRef spelled, bool isConditional);

/// Does once, for all workers that are forked afterwards, what each would do to use a prelude.
void preloadPrelude(const std::string &path);

/// Parses and lowers one file. Errors in the source are part of the result, not a failure.
llvm::Expected<ParseResult> parseFile(const ParseRequest &request);

} // namespace cudalint
