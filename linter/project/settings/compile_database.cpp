#include "project/settings/compile_database.h"

#include "model/file_kind.h"
#include "project/files/json_text.h"
#include "project/files/paths.h"
#include "project/settings/shell_words.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cudalint {
namespace {

std::vector<std::string> entriesOf(llvm::StringRef folder) {
  std::vector<std::string> entries;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    entries.push_back(entry->path());
  llvm::sort(entries);
  return entries;
}

} // namespace

llvm::Expected<CompileDatabase> CompileDatabase::parse(llvm::StringRef json,
                                                       llvm::StringRef folder) {
  llvm::Expected<llvm::json::Value> document = parseJson(json);
  if (!document)
    return document.takeError();
  const llvm::json::Array *entries = document->getAsArray();
  if (!entries)
    return llvm::createStringError("expected a list of commands");
  CompileDatabase database;
  for (const auto &[index, entry] : llvm::enumerate(*entries)) {
    Command command;
    std::string file;
    llvm::json::Path::Root root;
    llvm::json::ObjectMapper object(entry, root);
    if (!object || !object.map("directory", command.folder) || !object.map("file", file) ||
        !object.mapOptional("command", command.line) ||
        !object.mapOptional("arguments", command.arguments))
      return llvm::createStringError("entry %zu needs a 'directory', a 'file' and a 'command' or "
                                     "'arguments'",
                                     index + 1);
    command.folder = resolvePath(folder, command.folder);
    file = canonicalPath(command.folder, file);
    database.commands.try_emplace(file, std::move(command));
  }
  return database;
}

std::optional<std::string> CompileDatabase::nearestTo(llvm::StringRef header) const {
  const auto nearest = std::ranges::min_element(commands, {}, [&](const auto &entry) {
    return std::pair(!isCuda(kindOf(entry.first)), distanceBetween(header, entry.first));
  });
  return nearest == commands.end() ? std::nullopt : std::optional(nearest->first);
}

llvm::Expected<CompilerFlags> CompileDatabase::flagsFor(const std::string &file) const {
  const Command &command = commands.at(file);
  return translateFlags(command.arguments.empty() ? splitCommand(command.line) : command.arguments,
                        command.folder);
}

std::vector<std::string> compileDatabasesAt(llvm::StringRef folder) {
  std::vector<std::string> candidates{folder.str()};
  for (const std::string &entry : entriesOf(folder)) {
    const llvm::StringRef name = llvm::sys::path::filename(entry);
    if (name.contains_insensitive("build") || name == "out")
      candidates.push_back(entry);
    if (name == "build")
      llvm::append_range(candidates, entriesOf(entry));
    if (name == "out")
      llvm::append_range(candidates, entriesOf(joinPath(entry, "build")));
  }
  std::vector<std::string> databases;
  for (const std::string &candidate : candidates)
    if (std::string path = joinPath(candidate, compileDatabaseName); llvm::sys::fs::exists(path))
      databases.push_back(std::move(path));
  return databases;
}

} // namespace cudalint
