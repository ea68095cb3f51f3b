#pragma once

#include "lsp/check.h"

namespace cudalint::lsp {

/// A worker that has parsed the headers of one open file, and waits. For each check of that file it
/// forks a copy of itself, which parses only the rest.
class Standby {
public:
  /// `dependencies` are those of the last verdict. Null if no process could be started.
  static std::unique_ptr<Standby> start(const std::string &path, const LintRequest &request,
                                        const Texts &texts,
                                        llvm::ArrayRef<std::string> dependencies);
  Standby(const Standby &) = delete;
  Standby &operator=(const Standby &) = delete;
  ~Standby();

  const std::string &path() const { return file; }
  /// Never blocks. Null if the worker is gone. If it has missed a change, or has no way to pause in
  /// this file, the check gives no verdict or one that was not parsed ahead.
  std::unique_ptr<Worker> startCheck(const Texts &texts) const;

private:
  Standby(std::string file, std::unique_ptr<Worker> worker, int socket)
      : file(std::move(file)), worker(std::move(worker)), socket(socket) {}

  std::string file;
  std::unique_ptr<Worker> worker;
  int socket;
};

} // namespace cudalint::lsp
