#include "lsp/workspace.h"

#include <llvm/ADT/STLExtras.h>

namespace cudalint::lsp {
namespace {

/// For a file written while the check ran, a stamp that it can never have. A time far in the future
/// is a wrong clock, and would have the check repeat for ever.
Stamp stampSeenByCheck(const std::string &path, std::chrono::system_clock::time_point began) {
  const Stamp stamp = stampOnDisk(path);
  const auto soon = std::chrono::system_clock::now() + std::chrono::seconds(3);
  return stamp.isSettled(began) || !stamp.isSettled(soon) ? stamp : Stamp{.size = UINT64_MAX};
}

} // namespace

void Workspace::update(const std::string &path, std::string uri, int64_t version,
                       std::string text) {
  Document &document = documents[path];
  document.uri = std::move(uri);
  document.version = version;
  document.lastTouched = ++touches;
  texts[path] = std::move(text);
  invalidate(path);
  invalidateDependents(path);
}

void Workspace::close(const std::string &path) {
  documents.erase(path);
  texts.erase(path);
  if (preambleWorker && preambleWorker->path() == path)
    preambleWorker.reset();
  invalidateDependents(path);
}

void Workspace::noteSaved(const std::string &path) {
  for (const std::string &other : llvm::make_first_range(documents))
    if (other != path)
      invalidate(other);
}

void Workspace::noticeChangesOnDisk() {
  const auto hasChanged = [&](const auto &dependency) {
    const auto &[path, stamp] = dependency;
    return !documents.contains(path) && stampOnDisk(path) != stamp;
  };
  for (const auto &[path, document] : documents)
    if (document.isChecked && llvm::any_of(document.dependencies, hasChanged))
      invalidate(path);
}

void Workspace::invalidate(const std::string &path) {
  documents.at(path).isChecked = false;
  if (path == pathInCheck)
    worker.reset();
}

void Workspace::invalidateDependents(const std::string &path) {
  worker.reset(); // What it depends on is not yet known.
  for (auto &[other, document] : documents)
    if (document.dependencies.contains(path))
      document.isChecked = false;
}

const Document *Workspace::find(const std::string &path) const {
  const auto found = documents.find(path);
  return found == documents.end() ? nullptr : &found->second;
}

int Workspace::startCheck() {
  const auto urgency = [](const auto &entry) {
    return entry.second.isChecked ? 0 : entry.second.lastTouched;
  };
  while (!worker) {
    const auto next = std::ranges::max_element(documents, {}, urgency);
    if (next == documents.end() || next->second.isChecked)
      return -1;
    pathInCheck = next->first;
    checkBegan = Clock::now();
    if (preambleWorker && preambleWorker->path() == pathInCheck)
      worker = preambleWorker->startCheck(texts);
    isCheckOnPreamble = worker != nullptr;
    if (isCheckOnPreamble)
      break;
    const Job job{[&] { return check(pathInCheck, request, texts); }, limitsOfRun};
    if (llvm::Error error = Worker::start(job).moveInto(worker))
      finishCheck(readVerdict(std::move(error)));
  }
  return worker->descriptor();
}

void Workspace::continueCheck() {
  if (worker->receive())
    return;
  Verdict verdict = readVerdict(std::exchange(worker, nullptr)->outcome());
  // Only a check of its own can tell what went wrong, and that is then the next to start.
  if (isCheckOnPreamble && !verdict.failure.empty()) {
    preambleWorker.reset();
    return;
  }
  const bool needsPreamble = verdict.failure.empty() && !verdict.wasParsedAhead;
  finishCheck(std::move(verdict));
  if (needsPreamble && request.cache.isEnabled() &&
      documents.at(pathInCheck).lastTouched == touches) {
    preambleWorker.reset();
    preambleWorker = PreambleWorker::start(pathInCheck, request, texts,
                                           documents.at(pathInCheck).verdict.dependencies);
  }
}

void Workspace::finishCheck(Verdict verdict) {
  Document &document = documents.at(pathInCheck);
  // A failed check cannot say what it read, and a change to any of that may be the cure.
  if (!verdict.failure.empty())
    llvm::append_range(verdict.dependencies, llvm::make_first_range(document.dependencies));
  document.dependencies.clear();
  for (const std::string &path : verdict.dependencies)
    document.dependencies[path] = stampSeenByCheck(path, checkBegan);
  document.verdict = std::move(verdict);
  document.isChecked = true;
  onChecked(document);
}

} // namespace cudalint::lsp
