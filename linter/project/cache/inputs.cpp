#include "project/cache/inputs.h"

#include "project/cache/parse_key.h"
#include "project/files/unsaved_files.h"

#include <llvm/Support/xxhash.h>

namespace cudalint {
namespace {

uint64_t fingerprintOf(const Inputs &inputs, const Project &project,
                       llvm::function_ref<bool(const Stamp &)> isTrusted) {
  Writer state;
  for (const std::string &path : inputs.paths) {
    const Stamp stamp = stampOf(path);
    if (!isTrusted(stamp))
      return 0;
    state(stamp);
  }
  for (const Inquiry &question : inputs.questions) {
    const FileIds answer = question.ask(project);
    state(answer.size());
    for (const FileId file : answer)
      state(llvm::is_contained({Inquiry::Kind::Header, Inquiry::Kind::Owning}, question.kind)
                ? project.tree[file].path
                : parseKey(project, file));
  }
  return llvm::xxh3_64bits(state.bytes) | 1;
}

} // namespace

Inputs Inputs::record(std::vector<std::string> paths, const std::set<Inquiry> &questions,
                      std::chrono::system_clock::time_point began, const Project &project) {
  Inputs inputs{std::move(paths), {questions.begin(), questions.end()}};
  if (project.cache.isEnabled())
    inputs.fingerprint =
        fingerprintOf(inputs, project, [&](const Stamp &stamp) { return stamp.isSettled(began); });
  return inputs;
}

bool Inputs::areUnchanged(const Project &project) const {
  return fingerprint != 0 &&
         fingerprint == fingerprintOf(*this, project, [](const Stamp &) { return true; });
}

} // namespace cudalint
