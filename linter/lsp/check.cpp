#include "lsp/check.h"

#include "model/file_kind.h"
#include "project/cache/stored_model.h"
#include "project/files/project_root.h"
#include "project/files/text_file.h"
#include "project/files/unsaved_files.h"
#include "report/contracts.h"
#include "report/coverage_text.h"
#include "report/dependency_findings.h"
#include "report/fix_plan.h"
#include "report/formats/portable.h"
#include "report/problems.h"

#include <llvm/Support/ConvertUTF.h>

#include <set>

namespace cudalint::lsp {

CUDALINT_STORED(Verdict, findings, hints, warnings, limits, safeEdits, failure, dependencies,
                wasParsedAhead)

namespace {

/// A byte that is not UTF-8 counts as one unit, as it does in Latin-1.
unsigned utf16Column(llvm::StringRef line, unsigned byteColumn) {
  unsigned column = 1;
  for (llvm::StringRef rest = line.take_front(std::max(byteColumn, 1U) - 1); !rest.empty();) {
    const unsigned size =
        std::max(llvm::getUTF8SequenceSize(rest.bytes_begin(), rest.bytes_end()), 1U);
    column += size == 4 ? 2 : 1;
    rest = rest.drop_front(size);
  }
  return column;
}

Location forEditor(const Location &at, Sources &sources) {
  return {canonicalPath("/", at.path), at.line, utf16Column(sources.line(at), at.column),
          at.endLine, utf16Column(sources.line({at.path, at.endLine}), at.endColumn)};
}

void convertForEditor(Finding &finding, Sources &sources) {
  for (Note &note : finding.notes)
    note.location = forEditor(placeOf(note, finding), sources);
  for (Fix &fix : finding.fixes)
    for (Edit &edit : fix.edits)
      edit.location = forEditor(edit.location, sources);
  finding.location = forEditor(finding.location, sources);
}

std::vector<Edit> safeEditsTo(const std::string &path, const Report &report, Sources &sources) {
  const SourceFile file{path, sources.text(path).str()};
  FixPlan plan = planFixes(report, sources, /*allowUnsafe=*/false);
  std::vector<Edit> edits;
  for (const auto &[begin, end, text] : plan[path].replacements) {
    const Place place{&file, static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
    edits.push_back({forEditor(place.locate(), sources), text});
  }
  return edits;
}

Note warningIn(const std::string &path, const Note &warning) {
  const bool isHere = warning.location.path == path;
  const unsigned line = isHere ? warning.location.line : 1;
  return {{path, line, 1, line + 1, 1},
          isHere ? warning.message : describeWarning(warning, parentOf(path))};
}

/// Settings and compile databases count wherever one could appear, whether or not it has.
std::vector<std::string> withConfiguration(std::set<std::string> paths) {
  std::set<std::string> folders;
  for (const std::string &path : paths)
    for (llvm::StringRef folder = parentOf(path); !folder.empty(); folder = parentOf(folder))
      folders.insert(folder.str());
  for (const std::string &folder : folders) {
    paths.insert(joinPath(folder, settingsFileName));
    paths.insert(joinPath(folder, compileDatabaseName));
    paths.insert(joinPath(folder + "/build", compileDatabaseName));
  }
  return {paths.begin(), paths.end()};
}

Verdict verdictOn(const std::string &path, LintRequest request) {
  bool wasParsedAhead = false;
  std::set<std::string> read{path};
  request.paths = {path};
  request.checksIncluders = false; // Those that are open get checks of their own.
  request.onResult = [&](const UnitResult &unit) {
    wasParsedAhead |= unit.wasParsedAhead;
    read.insert(unit.outcome.path);
    for (const std::string &file :
         llvm::concat<const std::string>(unit.includedFiles, unit.relatedFiles))
      read.insert(canonicalPath("/", file));
    if (!unit.outcome.missingHeaders.empty())
      read.insert(joinPath(parentOf(unit.outcome.path), ""));
  };
  Sources sources(readTextOrNothing);
  llvm::Expected<Report> report = lint(request, sources);
  for (llvm::StringRef folder = parentOf(path); !folder.empty() && !isSharedFolder(folder);
       folder = parentOf(folder))
    for (std::string &database : compileDatabasesAt(folder))
      read.insert(std::move(database));
  if (request.preferences.compileDatabase.starts_with('/'))
    read.insert(request.preferences.compileDatabase);

  Verdict verdict{.dependencies = withConfiguration(std::move(read)),
                  .wasParsedAhead = wasParsedAhead};
  if (!report) {
    verdict.failure = llvm::toString(report.takeError());
    return verdict;
  }
  // An editor also calls files C++ that have no such name, like the standard headers.
  if (!report->failures.empty() && kindOf(path) != FileKind::Other)
    verdict.failure = report->failures.front().cause;
  for (const Note &warning : report->warnings)
    if (warning.location.path == path || kindOf(warning.location.path) == FileKind::Other)
      verdict.warnings.push_back(warningIn(path, warning));
  verdict.safeEdits = safeEditsTo(path, *report, sources);
  for (Finding &finding : report->findings) {
    convertForEditor(finding, sources);
    if (moveToNote(finding, [&](const std::string &other) { return other == path; }))
      verdict.findings.push_back(std::move(finding));
  }
  for (const KernelCoverage &kernel : report->coverage.kernels)
    if (kernel.verdict != KernelVerdict::Checked &&
        canonicalPath("/", kernel.location.path) == path)
      convertForEditor(verdict.hints.emplace_back(asFinding(kernel)), sources);
  for (const Contract &contract : contractsOf(report->coverage))
    if (canonicalPath("/", contract.location.path) == path)
      for (const Limit &limit : contract.limits)
        verdict.limits.push_back({limit.launcher, forEditor(limit.location, sources),
                                  limit.condition, forEditor(limit.site, sources)});
  return verdict;
}

} // namespace

std::string check(const std::string &path, const LintRequest &request, const Texts &openTexts) {
  const UnsavedFiles unsaved(openTexts);
  return encode(verdictOn(path, request));
}

Verdict readVerdict(llvm::Expected<std::string> jobOutcome) {
  llvm::Expected<Verdict> verdict = decodeAnswer<Verdict>(std::move(jobOutcome));
  return verdict ? std::move(*verdict) : Verdict{.failure = llvm::toString(verdict.takeError())};
}

} // namespace cudalint::lsp
