#include "project/cache/inquiry.h"

#include "analysis/neighbours.h"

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

} // namespace cudalint
