#include "project/run/write_repros.h"

#include "project/files/paths.h"
#include "project/files/text_file.h"
#include "project/files/write_file.h"
#include "report/repro/repro_commands.h"
#include "report/repro/repro_seal.h"
#include "report/repro/repro_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cudalint {
namespace {

namespace fs = llvm::sys::fs;

/// As in `src-scale-12-out-of-bounds`, with nothing that a shell or a file system would mind.
std::string stemFor(const Finding &finding) {
  constexpr size_t longestPath = 120;
  llvm::SmallString<128> path(pathFromRoot(finding.location.path, finding.recipe.root));
  llvm::sys::path::replace_extension(path, "");
  std::string name = path.str().take_back(longestPath).str();
  std::ranges::replace_if(
      name, [](char letter) { return !llvm::isAlnum(letter) && letter != '_'; }, '-');
  name += "-" + std::to_string(finding.location.line) + "-" + finding.rule;
  return llvm::StringRef(name).ltrim('-').str();
}

void write(const std::string &path, llvm::StringRef text, ReproOutcome &outcome) {
  fs::file_status status;
  if (!fs::status(path, status, /*follow=*/false) &&
      !(fs::is_regular_file(status) && isSealed(readTextOrNothing(path))))
    outcome.failures.push_back({path, "what is there was edited, or is not cudalint's"});
  else if (llvm::Error error = writeFile(path, text))
    outcome.failures.push_back({path, llvm::toString(std::move(error))});
  else
    outcome.written.push_back(path);
}

} // namespace

std::vector<ReproOutcome> writeRepros(llvm::ArrayRef<Finding> findings, const std::string &folder) {
  std::vector<ReproOutcome> outcomes;
  std::map<std::string, unsigned> uses;
  for (const Finding &finding : findings) {
    ReproOutcome &outcome = outcomes.emplace_back(&finding);
    outcome.obstacle = finding.recipe.obstacle;
    if (!outcome.obstacle.empty())
      continue;
    std::string stem = stemFor(finding);
    if (const unsigned count = ++uses[llvm::StringRef(stem).lower()]; count > 1)
      stem += "." + std::to_string(count);
    const std::string path = joinPath(folder, stem + reproEnding.str());
    llvm::Expected<std::string> program = reproProgram(finding, path);
    if (!program) {
      outcome.obstacle = llvm::toString(program.takeError());
      continue;
    }
    write(path, *program, outcome);
    if (const std::string script = joinPath(folder, stem + ".repro.py");
        !finding.recipe.pythonArguments.empty())
      write(script, reproScript(finding, script), outcome);
  }
  return outcomes;
}

} // namespace cudalint
