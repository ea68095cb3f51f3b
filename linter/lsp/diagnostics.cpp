#include "lsp/diagnostics.h"

#include "report/printable.h"

#include <llvm/Support/Path.h>

namespace cudalint::lsp {
namespace {

using llvm::lsp::DiagnosticSeverity;

json::Object diagnostic(Range range, DiagnosticSeverity level, llvm::StringRef message) {
  return json::Object{{"range", range},
                      {"severity", static_cast<int>(level)},
                      {"source", "cudalint"},
                      {"message", textValue(message)}};
}

json::Array relatedInformation(llvm::ArrayRef<Note> notes, const UriOf &uriOf) {
  json::Array related;
  for (const Note &note : notes)
    related.push_back(json::Object{{"location", json::Object{{"uri", uriOf(note.location.path)},
                                                             {"range", rangeOf(note.location)}}},
                                   {"message", printable(note.message)}});
  return related;
}

std::string notesAsText(llvm::ArrayRef<Note> notes) {
  std::string text;
  for (const Note &note : notes)
    text += "\n" + printable(llvm::sys::path::filename(note.location.path)) + ":" +
            std::to_string(note.location.line) + ": note: " + printable(note.message);
  return text;
}

} // namespace

json::Value diagnosticOf(const Finding &finding, const Abilities &can, const UriOf &uriOf) {
  const std::string notes = can.relatedInformation ? "" : notesAsText(finding.notes);
  const DiagnosticSeverity level =
      finding.severity == Severity::Error ? DiagnosticSeverity::Error : DiagnosticSeverity::Warning;
  json::Object result =
      diagnostic(rangeOf(finding.location), level, printable(finding.message) + notes);
  result["code"] = finding.rule;
  if (can.relatedInformation && !finding.notes.empty())
    result["relatedInformation"] = relatedInformation(finding.notes, uriOf);
  return result;
}

json::Array diagnosticsOf(const Verdict &verdict, const Abilities &can, const UriOf &uriOf) {
  json::Array diagnostics;
  if (!verdict.failure.empty())
    diagnostics.push_back(diagnostic({{0, 0}, {1, 0}}, DiagnosticSeverity::Warning,
                                     "this file was not checked: " + printable(verdict.failure)));
  for (const Note &warning : verdict.warnings)
    diagnostics.push_back(diagnostic(rangeOf(warning.location), DiagnosticSeverity::Warning,
                                     printable(warning.message)));
  for (const Finding &finding : verdict.findings)
    diagnostics.push_back(diagnosticOf(finding, can, uriOf));
  // An editor may show a hint's related places nowhere, so its message has the reasons.
  for (const Finding &hint : verdict.hints) {
    json::Object shown = diagnostic(rangeOf(hint.location), DiagnosticSeverity::Hint,
                                    printable(hint.message) + notesAsText(hint.notes));
    shown["code"] = hint.rule;
    diagnostics.push_back(std::move(shown));
  }
  return diagnostics;
}

} // namespace cudalint::lsp
