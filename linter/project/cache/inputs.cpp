#include "project/cache/inputs.h"

#include "analysis/neighbours.h"
#include "frontend/compiler/toolkit.h"
#include "project/files/unsaved_files.h"
#include "project/scan/hidden_cuda.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/xxhash.h>

namespace cudalint {
namespace {

constexpr size_t mostDefiners = 4;
/// The scan reads includes that an `#if` may leave out, so one unit is too few.
constexpr size_t mostOwners = 2;

/// Destructors are scanned under the name of their class.
NameId scannedName(llvm::StringRef name) { return nameId(name.ltrim('~')); }

/// Of a name with a scope, those units come first that name the scope too.
FileIds unitsMentioning(const Project &project, FileId from, llvm::StringRef name) {
  const auto [scopes, last] = name.rsplit("::");
  FileIds units = project.programs.mentioning(from, scannedName(last.empty() ? name : last));
  if (last.empty() || units.size() <= Neighbours::mostMentioning)
    return units;
  const NameId scope = nameId(scopes.substr(scopes.rfind(':') + 1));
  FileIds likely;
  FileIds others;
  for (const FileId unit : units)
    (project.tree[unit].outline.used.contains(scope) ? likely : others).push_back(unit);
  llvm::append_range(likely, others);
  return likely;
}

/// Whether no `#if` in the unit itself stands between it and the header.
bool alwaysIncludes(const SourceTree &tree, FileId unit, FileId header) {
  return isCuda(tree[unit].kind) &&
         llvm::any_of(tree[unit].outline.includes, [&](const Include &include) {
           const std::optional<FileId> included =
               include.isConditional ? std::nullopt : tree.resolve(include, tree[unit].path);
           return included && llvm::binary_search(tree.withIncludes(*included), header);
         });
}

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

FileIds Inquiry::ask(const Project &project) const {
  if (kind == Kind::Header) {
    const std::optional<FileId> found = project.tree.findHeader(header);
    return found ? FileIds{*found} : FileIds();
  }
  const std::optional<FileId> from = project.tree.find(asker);
  if (!from)
    return {};
  if (kind == Kind::Owning) {
    FileIds units = project.programs.unitsIncluding(*from);
    const auto isSure = [&](FileId unit) { return alwaysIncludes(project.tree, unit, *from); };
    if (llvm::any_of(units, isSure))
      llvm::erase_if(units, std::not_fn(isSure));
    units.resize(std::min(units.size(), mostOwners));
    return units;
  }
  if (kind == Kind::Defining) {
    FileIds units = project.programs.defining(*from, scannedName(name));
    return units.size() <= mostDefiners ? units : FileIds();
  }
  FileIds units = unitsMentioning(project, *from, name);
  units.resize(std::min(units.size(), Neighbours::mostMentioning));
  if (kind == Kind::ProgramsMentioning)
    llvm::erase_if(units, [&](FileId unit) { return !project.programs.hasMain(unit); });
  return units;
}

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

std::vector<std::string> likelyHeaders(const SourceTree &tree, FileId file) {
  std::set<std::string> headers;
  for (const FileId id : tree.withIncludes(file))
    for (const Include &include : tree[id].outline.includes)
      if (isWorthForeseeing(include.spelled, include.isConditional) &&
          !tree.resolve(include, tree[id].path))
        headers.insert(include.spelled);
  return {headers.begin(), headers.end()};
}

std::string parseKey(const Project &project, FileId file) {
  return encode(project.tree[file].path) + parseOptionsKey(project, file);
}

std::string parseOptionsKey(const Project &project, FileId file) {
  const Settings settings = project.configuration.parseSettingsFor(project.tree[file].path);
  Writer key;
  key(settings.flags, macrosOfCudaBuild(project.tree, file, settings.flags),
      likelyHeaders(project.tree, file), settings.options.architecture, settings.cudaPath,
      llvm::expectedToOptional(findToolkitHeaders(settings.cudaPath)).value_or(""));
  for (const char *variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    key(llvm::sys::Process::GetEnv(variable).value_or(""));
  return std::move(key.bytes);
}

} // namespace cudalint
