#include "lsp/hover.h"

#include "report/printable.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace cudalint::lsp {
namespace {

/// Indented lines are a block of code in Markdown, and no text of the user's can end it.
std::string limitsAt(Position position, const Verdict &verdict) {
  std::string lines;
  for (const Limit &limit : verdict.limits)
    if (rangeOf(limit.location).contains(position))
      lines += "    " + printable(limit.condition) + "  // " +
               printable(llvm::sys::path::filename(limit.site.path)) + ":" +
               std::to_string(limit.site.line) + "\n";
  return lines.empty() ? "" : "This launcher needs, and does not check:\n\n" + lines;
}

} // namespace

json::Value hoverAt(Position position, const Verdict &verdict, const Abilities &can,
                    const ServerOptions &options) {
  std::vector<std::string> parts;
  if (std::string limits = limitsAt(position, verdict); !limits.empty())
    parts.push_back(std::move(limits));
  llvm::SetVector<llvm::StringRef> rules;
  for (const Finding &finding : verdict.findings)
    if (rangeOf(finding.location).contains(position) && rules.insert(finding.rule))
      parts.push_back(options.pageOf(finding.rule, can.markdown));
  if (parts.empty())
    return nullptr;
  return json::Object{{"contents", json::Object{{"kind", can.markdown ? "markdown" : "plaintext"},
                                                {"value", llvm::join(parts, "\n")}}}};
}

} // namespace cudalint::lsp
