// SARIF 2.1.0, with all that GitHub's code scanning requires. Fingerprints are left to its upload
// action, which warns of any that differ from its own.
#include "report/coverage_text.h"
#include "report/formats/formats.h"
#include "report/formats/portable.h"
#include "report/printable.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace cudalint {
namespace {

using llvm::json::Array;
using llvm::json::Object;

constexpr llvm::StringLiteral schemaUri =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

constexpr llvm::StringLiteral uncheckedHostCodeId = "unchecked-host-code";

std::string uriOf(llvm::StringRef path) {
  const auto isSpecial = [](char byte) {
    return !llvm::isAlnum(byte) && !llvm::StringRef("/-._~").contains(byte);
  };
  return (path.starts_with("/") ? "file://" : "") + percentEncoded(path, isSpecial);
}

/// Braces would make a placeholder, and `](` a link. Outside a link nothing escapes a bracket
/// (section 3.11.6), so a blank parts the two.
std::string literal(llvm::StringRef text) {
  std::string result;
  for (const char byte : printable(text)) {
    if (byte == '(' && result.ends_with(']'))
      result += ' ';
    result.append(byte == '{' || byte == '}' ? 2 : 1, byte);
  }
  return result;
}

std::string link(llvm::StringRef text, size_t locationId) {
  std::string escaped;
  for (const char byte : literal(text)) {
    if (byte == '[' || byte == ']' || byte == '\\')
      escaped += '\\';
    escaped += byte;
  }
  return "[" + escaped + "](" + std::to_string(locationId) + ")";
}

Object message(std::string text) { return Object{{"text", std::move(text)}}; }

Object descriptor(llvm::StringRef id, const char *summary) {
  return Object{{"id", id}, {"shortDescription", message(summary)}};
}

class SarifBuilder {
public:
  explicit SarifBuilder(const FormatInput &input) : input(input) {}

  Object log() {
    Array results;
    for (const Finding &finding : input.report.findings)
      results.push_back(result(finding));
    Object driver{{"name", "cudalint"},
                  {"semanticVersion", input.version},
                  {"rules", std::move(rules)},
                  {"notifications",
                   Array{descriptor(uncheckedKernelId, "A kernel is not fully checked."),
                         descriptor(uncheckedHostCodeId, "Host code is not fully checked.")}}};
    Object run{{"tool", Object{{"driver", std::move(driver)}}},
               {"invocations", Array{invocation()}},
               {"columnKind", "unicodeCodePoints"},
               {"results", std::move(results)}};
    return Object{{"$schema", schemaUri}, {"version", "2.1.0"}, {"runs", Array{std::move(run)}}};
  }

private:
  Object artifact(const std::string &path) const {
    return Object{{"uri", uriOf(pathInRepository(path, input.root))}};
  }

  Object region(const Location &location) const {
    const Location at = inCharacters(location, input.sources);
    return Object{{"startLine", at.line},
                  {"startColumn", at.column},
                  {"endLine", at.endLine},
                  {"endColumn", at.endColumn}};
  }

  /// A pull request shows an alert only if all of its lines changed, so it has one line.
  Object place(const Location &at) const {
    return Object{{"physicalLocation", Object{{"artifactLocation", artifact(at.path)},
                                              {"region", region(firstLineOf(at, input.sources))}}}};
  }

  size_t ruleIndex(const std::string &id) {
    const auto [entry, isNew] = ruleIndexes.try_emplace(id, rules.size());
    if (isNew) {
      const RuleHelp help = input.helpFor(id);
      rules.push_back(Object{{"id", id},
                             {"shortDescription", message(help.summary)},
                             {"fullDescription", message(help.summary)},
                             {"help", Object{{"text", help.text}, {"markdown", help.markdown}}},
                             {"properties", Object{{"tags", Array{"cuda", "correctness"}}}}});
    }
    return entry->second;
  }

  Object result(const Finding &finding) {
    // GitHub shows a related place only if the message links to it.
    std::string text = literal(finding.message);
    Array related;
    for (const auto &[index, note] : llvm::enumerate(finding.notes)) {
      text += "\n" + link(note.message, index + 1);
      Object notePlace = place(placeOf(note, finding));
      notePlace["id"] = index + 1;
      notePlace["message"] = message(literal(note.message));
      related.push_back(std::move(notePlace));
    }
    Array fixes;
    for (const Fix &each : finding.fixes)
      fixes.push_back(fix(each));
    return Object{{"ruleId", finding.rule},
                  {"ruleIndex", ruleIndex(finding.rule)},
                  {"level", nameOf(finding.severity)},
                  {"message", message(std::move(text))},
                  {"locations", Array{place(finding.location)}},
                  {"relatedLocations", std::move(related)},
                  {"fixes", std::move(fixes)}};
  }

  Object fix(const Fix &fix) const {
    std::map<std::string, Array> replacements;
    for (const Edit &edit : fix.edits)
      replacements[edit.location.path].push_back(
          Object{{"deletedRegion", region(edit.location)},
                 {"insertedContent", Object{{"text", asUtf8(edit.text)}}}});
    Array changes;
    for (auto &[path, inFile] : replacements)
      changes.push_back(
          Object{{"artifactLocation", artifact(path)}, {"replacements", std::move(inFile)}});
    return Object{{"description", message(literal(fix.title))},
                  {"artifactChanges", std::move(changes)},
                  {"properties", Object{{"safe", fix.isSafe}}}};
  }

  Object notification(llvm::StringRef id, const char *level, std::string text, const Location &at,
                      Object properties) const {
    return Object{{"descriptor", Object{{"id", id}}},
                  {"level", level},
                  {"message", message(std::move(text))},
                  {"locations", Array{place(at)}},
                  {"properties", std::move(properties)}};
  }

  /// Not a result, which would open an alert. The level `error` would mean that the tool failed.
  Object notification(const KernelCoverage &kernel) const {
    std::string text = literal(asFinding(kernel).message);
    std::set<std::string> reasons;
    for (const Gap &gap : kernel.gaps) {
      text += "\n" + literal(pathInRepository(gap.location.path, input.root) + ":" +
                             std::to_string(gap.location.line) + ": " + describe(gap));
      reasons.insert(asUtf8(gap.reason));
    }
    return notification(uncheckedKernelId, input.report.gate.failsOn(kernel) ? "warning" : "note",
                        std::move(text), kernel.location,
                        Object{{"kernel", asUtf8(kernel.name)},
                               {"verdict", nameOf(kernel.verdict)},
                               {"reasons", Array(reasons)}});
  }

  Object invocation() const {
    Array notifications;
    for (const FileFailure &failure : input.report.failures) {
      Object file{{"physicalLocation", Object{{"artifactLocation", artifact(failure.path)}}}};
      notifications.push_back(
          Object{{"level", "error"},
                 {"message", message("The file was not checked: " + literal(failure.cause))},
                 {"locations", Array{std::move(file)}}});
    }
    if (input.report.gate.lacksFiles)
      notifications.push_back(
          Object{{"level", "warning"}, {"message", message("No CUDA file was checked.")}});
    const Coverage &coverage = input.report.coverage;
    for (const KernelCoverage &kernel : coverage.kernels)
      if (kernel.verdict != KernelVerdict::Checked)
        notifications.push_back(notification(kernel));
    for (const Gap &gap : coverage.hostGaps)
      notifications.push_back(notification(uncheckedHostCodeId, "note", literal(describe(gap)),
                                           gap.location,
                                           Object{{"reasons", Array{asUtf8(gap.reason)}}}));
    Object kernels;
    using enum KernelVerdict;
    for (const KernelVerdict verdict : {Checked, Partly, Unchecked})
      kernels[nameOf(verdict)] = coverage.count(verdict);
    return Object{{"executionSuccessful", input.report.failures.empty()},
                  {"properties", Object{{"kernels", std::move(kernels)}}},
                  {"toolExecutionNotifications", std::move(notifications)}};
  }

  const FormatInput &input;
  Array rules;
  std::map<std::string, size_t> ruleIndexes;
};

} // namespace

void printSarif(const FormatInput &input, llvm::raw_ostream &out) {
  llvm::json::OStream(out, /*IndentSize=*/2).value(SarifBuilder(input).log());
  out << '\n';
}

} // namespace cudalint
