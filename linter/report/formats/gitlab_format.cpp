// GitLab's Code Quality report.
#include "report/coverage_text.h"
#include "report/formats/formats.h"
#include "report/formats/portable.h"
#include "report/known/identity.h"
#include "report/printable.h"

#include <llvm/Support/JSON.h>

namespace cudalint {

void printGitlab(const FormatInput &input, llvm::raw_ostream &out) {
  using llvm::json::Object;
  llvm::json::Array entries;
  std::map<std::string, unsigned> occurrences;
  const auto add = [&](const Finding &finding) {
    const std::string path = pathInRepository(finding.location.path, input.root);
    // GitLab merges equal fingerprints, and calls a finding new when its fingerprint is.
    const std::string key = identityOf(finding, input.sources, input.root).key();
    entries.push_back(
        Object{{"description", finding.rule + ": " + printable(finding.message)},
               {"check_name", finding.rule},
               {"fingerprint", hashOf(key + "\t" + std::to_string(occurrences[key]++))},
               {"severity", finding.severity == Severity::Error ? "critical" : "minor"},
               {"location", Object{{"path", asUtf8(path)},
                                   {"lines", Object{{"begin", finding.location.line}}}}}});
  };
  for (const FileFailure &failure : input.report.failures)
    add({"not-checked", Severity::Error, {failure.path, 1}, failure.cause});
  llvm::for_each(input.report.findings, add);
  for (const KernelCoverage &kernel : input.report.gate.kernels) {
    Finding finding = asFinding(kernel);
    for (const Note &note : llvm::ArrayRef(finding.notes).take_front())
      finding.message += ": " + note.message;
    add(finding);
  }
  llvm::json::OStream(out, /*IndentSize=*/2).value(std::move(entries));
  out << '\n';
}

} // namespace cudalint
