#include "cli/lint_request.h"

#include "cli/error_page.h"
#include "cli/error_search.h"
#include "cli/log_search.h"
#include "model/file_kind.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Threading.h>

namespace cudalint {
namespace {

llvm::Error findRules(llvm::ArrayRef<std::string> ids, std::vector<const Rule *> &rules) {
  for (const llvm::StringRef id : ids)
    if (llvm::Error error = ruleNamed(id.trim()).moveInto(rules.emplace_back()))
      return error;
  return llvm::Error::success();
}

std::string compileDatabaseIn(const std::string &given, llvm::StringRef currentFolder) {
  if (given.empty() || given == "none")
    return given;
  const std::string path = canonicalPath(currentFolder, given);
  return llvm::StringRef(path).ends_with(".json") ? path : joinPath(path, compileDatabaseName);
}

llvm::Expected<Preferences> preferencesOf(const LintArguments &arguments, llvm::StringRef folder) {
  Preferences preferences;
  preferences.strict = arguments.strict || arguments.contracts || !arguments.log.empty();
  preferences.failsOnUnchecked = arguments.failOnUnchecked;
  preferences.plansRepros = !arguments.reproFolder.empty();
  preferences.compileDatabase = compileDatabaseIn(arguments.buildFolder, folder);
  if (const std::string &database = preferences.compileDatabase;
      database.starts_with('/') && !llvm::sys::fs::exists(database))
    return llvm::createStringError("there is no " + database);
  if (llvm::Error error = findRules(arguments.select, preferences.selected))
    return error;
  if (llvm::Error error = findRules(arguments.ignore, preferences.ignored))
    return error;
  if (!arguments.cudaPath.empty())
    if (llvm::Error error =
            resolveCudaPath(folder, arguments.cudaPath).moveInto(preferences.cudaPath))
      return error;
  if (arguments.compilerCommand)
    if (llvm::Error error =
            translateFlags(*arguments.compilerCommand, folder).moveInto(preferences.flags))
      return error;
  return preferences;
}

llvm::Error checkUsage(const LintArguments &arguments) {
  if (arguments.unsafeFixes && !arguments.fix && !arguments.showFixes)
    return llvm::createStringError("--unsafe-fixes needs --fix or --show-fixes");
  if (arguments.contracts && arguments.format != "text" && arguments.format != "json")
    return llvm::createStringError("--contracts prints text or json, not " + arguments.format);
  // In `--output *.cu` the file's name was forgotten.
  for (const std::string &path : {arguments.output, arguments.newBaseline})
    if (kindOf(path) != FileKind::Other)
      return llvm::createStringError("will not write a report to the source file " + path);
  return llvm::Error::success();
}

} // namespace

llvm::Expected<LintRequest> requestOf(const LintArguments &arguments) {
  llvm::SmallString<256> folder;
  if (const std::error_code error = llvm::sys::fs::real_path(".", folder))
    return llvm::createStringError("the current folder cannot be found: " + error.message());
  if (llvm::is_contained(arguments.paths, ""))
    return llvm::createStringError("a path is empty");
  LintRequest request;
  request.currentFolder = folder.str();
  request.paths = arguments.paths.empty() ? std::vector<std::string>{"."} : arguments.paths;
  request.jobs = llvm::hardware_concurrency(arguments.jobs).compute_thread_count();
  request.reportsUnusedSuppressions = arguments.unusedSuppressions;
  if (!arguments.noCache)
    request.cache = Cache::ofUser();
  if (!arguments.dump.empty())
    request.dump = arguments.dump == "model" ? Dump::Model : Dump::Trace;
  if (llvm::Error error = preferencesOf(arguments, folder).moveInto(request.preferences))
    return error;
  return request;
}

llvm::Expected<RunRequest> runRequestOf(const LintArguments &arguments) {
  if (llvm::Error error = checkUsage(arguments))
    return error;
  RunRequest request;
  request.filters = {.baseline = arguments.baseline, .revision = arguments.revision};
  request.newBaseline = arguments.newBaseline;
  if (llvm::Error error = requestOf(arguments).moveInto(request.lint))
    return error;
  if (arguments.fix)
    request.fixes = arguments.unsafeFixes ? Fixes::All : Fixes::Safe;
  if (!arguments.log.empty())
    if (llvm::Error error = causesInLog(arguments.log).moveInto(request.filters.onlyCauses))
      return error;
  if (!arguments.gpuError.empty()) {
    llvm::Expected<std::vector<const GpuError *>> errors = findGpuErrors(arguments.gpuError);
    if (!errors)
      return errors.takeError();
    const GpuError &error = *errors->front();
    request.filters.onlyCauses = {error.shortName(), error.rules(), blameFor(error)};
  }
  return request;
}

} // namespace cudalint
