// The open files, and the checks that keep their verdicts up to date. One check runs at a time, for
// the file that was edited last. An edit ends it at once: editors already wait for a pause in
// typing, and a killed worker loses only work on text that is gone.
#pragma once

#include "lsp/preamble_worker.h"
#include "project/files/unsaved_files.h"

namespace cudalint::lsp {

struct Document {
  std::string uri; ///< As the editor spells it.
  int64_t version = 0;
  Verdict verdict;
  bool isChecked = false; ///< The verdict is for the present text of it and of what it depends on.
  uint64_t lastTouched = 0;
  std::map<std::string, Stamp> dependencies; ///< As they were on disk when it was checked.
};

/// Paths are canonical.
class Workspace {
public:
  using Listener = std::function<void(const Document &)>;

  explicit Workspace(Listener onChecked) : onChecked(std::move(onChecked)) {}

  LintRequest request; ///< All but its paths holds for every check.

  /// Opens the file if it is not open.
  void update(const std::string &path, std::string uri, int64_t version, std::string text);
  void close(const std::string &path);
  /// A saved file may have become the neighbour of any other.
  void noteSaved(const std::string &path);
  /// Editors differ in what they watch, so the few files that matter are looked at from here.
  void noticeChangesOnDisk();

  const Document *find(const std::string &path) const;
  /// The file must be open.
  llvm::StringRef textOf(const std::string &path) const { return texts.at(path); }

  /// Starts the next check if none is running. Gives a descriptor to poll for it, or -1 when idle.
  int startCheck();
  /// To be called when that descriptor is readable.
  void continueCheck();

private:
  using Clock = std::chrono::system_clock;

  void invalidate(const std::string &path);
  void invalidateDependents(const std::string &path);
  void finishCheck(Verdict verdict);

  Listener onChecked;
  std::map<std::string, Document> documents;
  Texts texts;
  uint64_t touches = 0;

  std::unique_ptr<Worker> worker;
  std::unique_ptr<PreambleWorker> preambleWorker; ///< For the file that was edited last.
  bool isCheckOnPreamble = false;
  std::string pathInCheck;
  Clock::time_point checkBegan;
};

} // namespace cudalint::lsp
