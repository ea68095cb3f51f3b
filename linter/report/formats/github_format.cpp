// Workflow commands, which GitHub Actions turns into annotations.
#include "report/counted.h"
#include "report/coverage_text.h"
#include "report/formats/formats.h"
#include "report/formats/portable.h"
#include "report/printable.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

constexpr size_t annotationsShownPerLevel = 10;
constexpr size_t longestMessage = 4096;
constexpr llvm::StringLiteral specialInMessage = "%\r\n";
constexpr llvm::StringLiteral specialInProperty = "%\r\n:,";

std::string escaped(llvm::StringRef text, llvm::StringRef special) {
  return percentEncoded(text, [&](char byte) { return special.contains(byte); });
}

class AnnotationPrinter {
public:
  AnnotationPrinter(const FormatInput &input, llvm::raw_ostream &out) : input(input), out(out) {}

  void print() {
    for (const FileFailure &failure : input.report.failures)
      out << "::error file=" << fileProperty(failure.path) << ",title=cudalint::"
          << escaped(fileName(failure.path) + " was not checked: " + printable(failure.cause),
                     specialInMessage)
          << '\n';
    if (input.report.gate.lacksFiles)
      out << "::error title=cudalint::No CUDA file was checked.\n";
    printFindings(Severity::Error);
    for (const KernelCoverage &kernel : input.report.gate.kernels)
      printFinding(asFinding(kernel));
    printFindings(Severity::Warning);
    printCoverage();
    printTotal();
  }

private:
  std::string fileName(const std::string &path) const {
    return printable(pathInRepository(path, input.root));
  }

  /// The runner restores line ends, so those need not be made printable.
  std::string fileProperty(const std::string &path) const {
    std::vector<std::string> lines;
    const std::string name = pathInRepository(path, input.root);
    for (const llvm::StringRef line : llvm::split(name, '\n'))
      lines.push_back(printable(line));
    return escaped(llvm::join(lines, "\n"), specialInProperty);
  }

  Location range(const Location &location) const {
    return inCharacters(firstLineOf(location, input.sources), input.sources);
  }

  std::string placeName(const Location &location) const {
    const Location at = range(location);
    return fileName(at.path) + ":" + std::to_string(at.line) + ":" + std::to_string(at.column);
  }

  void printFinding(const Finding &finding) {
    std::string message =
        placeName(finding.location) + ": " + printable(finding.message) + " [" + finding.rule + "]";
    for (const Note &note : finding.notes)
      message += "\n" + placeName(placeOf(note, finding)) + ": note: " + printable(note.message);
    const Location at = range(finding.location);
    out << "::" << nameOf(finding.severity) << " file=" << fileProperty(at.path)
        << ",line=" << at.line << ",col=" << at.column << ",endLine=" << at.endLine
        << ",endColumn=" << at.endColumn << ",title=cudalint (" << finding.rule
        << ")::" << escaped(message, specialInMessage) << '\n';
  }

  void printFindings(Severity severity) {
    for (const Finding &finding : input.report.findings)
      if (finding.severity == severity)
        printFinding(finding);
  }

  /// One notice on no file, so that it marks no line of a pull request.
  void printCoverage() {
    constexpr llvm::StringLiteral more = "\n--coverage lists the rest.";
    const Coverage &coverage = input.report.coverage;
    if (coverage.countWithGaps() == 0)
      return;
    std::string message = kernelCounts(coverage) + ".\n";
    llvm::raw_string_ostream listing(message);
    printKernelGaps(coverage.kernels, input.root, listing);
    message.pop_back();
    if (message.size() > longestMessage)
      message = message.substr(0, message.rfind('\n', longestMessage - more.size())) + more.str();
    out << "::notice title=cudalint coverage::" << escaped(message, specialInMessage) << '\n';
  }

  void printTotal() {
    const size_t errors = input.report.count(Severity::Error);
    const size_t warnings = input.report.count(Severity::Warning);
    const size_t otherErrors = input.report.failures.size() + input.report.gate.kernels.size();
    if (std::max(errors + otherErrors, warnings) > annotationsShownPerLevel)
      out << "::notice title=cudalint::Found " << counted(errors, "error") << " and "
          << counted(warnings, "warning") << ". GitHub annotates " << annotationsShownPerLevel
          << " of each; the step's log has them all.\n";
  }

  const FormatInput &input;
  llvm::raw_ostream &out;
};

} // namespace

void printGithub(const FormatInput &input, llvm::raw_ostream &out) {
  AnnotationPrinter(input, out).print();
}

} // namespace cudalint
