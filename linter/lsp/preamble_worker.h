#pragma once

#include "lsp/check.h"

namespace cudalint::lsp {

/// A worker that has parsed one open file's preamble, the `#include`s at its top, and waits. For
/// each check of that file it forks a copy of itself, which parses only the rest.
class PreambleWorker {
public:
  /// `dependencies` are those of the last verdict. Null if no process could be started.
  static std::unique_ptr<PreambleWorker> start(const std::string &path, const LintRequest &request,
                                               const Texts &texts,
                                               llvm::ArrayRef<std::string> dependencies);
  PreambleWorker(const PreambleWorker &) = delete;
  PreambleWorker &operator=(const PreambleWorker &) = delete;
  ~PreambleWorker();

  const std::string &path() const { return file; }
  /// Never blocks. Null if the worker is gone. If it has missed a change, or has no way to pause in
  /// this file, the check gives no verdict or one that was not parsed ahead.
  std::unique_ptr<Worker> startCheck(const Texts &texts) const;

private:
  PreambleWorker(std::string file, std::unique_ptr<Worker> worker, int socket)
      : file(std::move(file)), worker(std::move(worker)), socket(socket) {}

  std::string file;
  std::unique_ptr<Worker> worker;
  int socket;
};

} // namespace cudalint::lsp
