// cudalint's own JSON, which docs/output.md describes.
#include "report/contracts.h"
#include "report/formats/formats.h"
#include "report/formats/portable.h"
#include "report/printable.h"

#include <llvm/Support/JSON.h>

namespace cudalint {
namespace {

/// Raised only when a member goes or changes its meaning.
constexpr int formatVersion = 1;

class JsonPrinter {
public:
  JsonPrinter(const FormatInput &input, llvm::raw_ostream &out)
      : input(input), json(out, /*IndentSize=*/2) {}

  void print() {
    json.object([&] {
      json.attribute("version", formatVersion);
      list("findings", input.report.findings, [&](const Finding &each) { printFinding(each); });
      list("failures", input.report.failures, [&](const FileFailure &failure) {
        printPath(failure.path);
        json.attribute("cause", asUtf8(failure.cause));
      });
      const Coverage &coverage = input.report.coverage;
      list("kernels", coverage.kernels, [&](const KernelCoverage &each) { printKernel(each); });
      list("hostGaps", coverage.hostGaps, [&](const Gap &each) { printGap(each); });
      list("contracts", contractsOf(coverage), [&](const Contract &each) { printContract(each); });
    });
  }

private:
  template <typename Item, typename PrintMembers>
  void list(llvm::StringRef name, const std::vector<Item> &items, const PrintMembers &members) {
    json.attributeArray(name, [&] {
      for (const Item &item : items)
        json.object([&] { members(item); });
    });
  }

  void printPath(llvm::StringRef path) {
    json.attribute("path", asUtf8(displayPath(path, input.currentFolder)));
  }

  void printPlace(const Location &location) {
    const Location at = inCharacters(location, input.sources);
    printPath(at.path);
    json.attribute("line", at.line);
    json.attribute("column", at.column);
    json.attribute("endLine", at.endLine);
    json.attribute("endColumn", at.endColumn);
  }

  void printFinding(const Finding &finding) {
    json.attribute("rule", finding.rule);
    json.attribute("severity", nameOf(finding.severity));
    printPlace(finding.location);
    json.attribute("message", asUtf8(finding.message));
    list("notes", finding.notes, [&](const Note &note) {
      printPlace(placeOf(note, finding));
      json.attribute("message", asUtf8(note.message));
    });
    list("fixes", finding.fixes, [&](const Fix &fix) {
      json.attribute("title", asUtf8(fix.title));
      json.attribute("safe", fix.isSafe);
      list("edits", fix.edits, [&](const Edit &edit) {
        printPlace(edit.location);
        json.attribute("text", asUtf8(edit.text));
      });
    });
  }

  void printKernel(const KernelCoverage &kernel) {
    json.attribute("name", asUtf8(kernel.name));
    printPlace(kernel.location);
    json.attribute("verdict", nameOf(kernel.verdict));
    json.attribute("failsRun", input.report.gate.failsOn(kernel));
    list("reasons", kernel.gaps, [&](const Gap &each) { printGap(each); });
  }

  void printContract(const Contract &contract) {
    json.attribute("launcher", asUtf8(contract.launcher));
    printPlace(contract.location);
    list("limits", contract.limits, [&](const Limit &limit) {
      json.attribute("condition", asUtf8(limit.condition));
      printPlace(limit.site);
    });
  }

  void printGap(const Gap &gap) {
    json.attribute("reason", asUtf8(gap.reason));
    printPlace(gap.location);
    json.attribute("message", asUtf8(gap.message));
    json.attribute("advice", asUtf8(gap.advice));
  }

  const FormatInput &input;
  llvm::json::OStream json;
};

} // namespace

void printJson(const FormatInput &input, llvm::raw_ostream &out) {
  JsonPrinter(input, out).print();
  out << '\n';
}

} // namespace cudalint
