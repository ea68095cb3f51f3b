#include "cli/rule_page.h"

#include "project/run/unused_suppressions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <initializer_list>

namespace cudalint {
namespace {

struct Evidence {
  llvm::StringLiteral rule;
  llvm::StringLiteral text;
};

constexpr std::initializer_list<Evidence> allEvidence{
#include "evidence.inc"
};

/// What follows `label` on each line of the rule's evidence that starts with it.
std::vector<llvm::StringRef> evidenceLines(const Rule &rule, llvm::StringRef label) {
  std::vector<llvm::StringRef> lines;
  for (const Evidence &evidence : allEvidence)
    if (evidence.rule == rule.id)
      for (llvm::StringRef line : llvm::split(evidence.text, '\n'))
        if (line.consume_front(label))
          lines.push_back(line);
  return lines;
}

class PagePrinter {
public:
  PagePrinter(const Rule &rule, PageStyle style, llvm::raw_ostream &out)
      : rule(rule), isMarkdown(style != PageStyle::Terminal),
        isInDocs(style == PageStyle::Markdown), out(out) {}

  void print() {
    if (isInDocs)
      out << "<!-- Made by ./dev docs from the text in rules/. -->\n";
    out << (isMarkdown ? "# " : "") << rule.id << '\n';
    paragraph(rule.summary);
    if (rule.optIn)
      paragraph("This rule is opt-in: turn it on with `--strict`, `--select` or the settings.");
    paragraph(rule.why);
    section("Reported", rule.bad, &PagePrinter::code);
    section("Fixed", rule.good, &PagePrinter::code);
    section("How to fix it", rule.fix, &PagePrinter::paragraph);
    section("Not reported", rule.quiet, &PagePrinter::paragraph);
    printEvidence();
  }

private:
  void heading(llvm::StringRef title) {
    out << (isMarkdown ? "\n## " : "\n") << title << (isMarkdown ? "\n" : ":\n");
  }

  void paragraph(llvm::StringRef text) { out << '\n' << text.trim() << '\n'; }

  void code(llvm::StringRef text) { verbatim("cuda", text); }

  void verbatim(llvm::StringRef language, llvm::StringRef text) {
    out << (isMarkdown ? "\n```" + language + "\n" : llvm::Twine("\n"));
    for (const llvm::StringRef line : llvm::split(text.trim('\n'), '\n'))
      out.indent(isMarkdown || line.empty() ? 0 : 4) << line << '\n';
    out << (isMarkdown ? "```\n" : "");
  }

  void section(llvm::StringRef title, llvm::StringRef text,
               void (PagePrinter::*printText)(llvm::StringRef)) {
    if (text.empty())
      return;
    heading(title);
    (this->*printText)(text);
  }

  void printEvidence() {
    const std::vector<llvm::StringRef> results = evidenceLines(rule, "Result: ");
    if (results.empty())
      return;
    const std::string repro = "repros/" + rule.id.str();
    heading("What really happens");
    paragraph("The faulty program in " +
              (isInDocs ? "[" + repro + "](../../" + repro + ")" : repro) + ", with an " +
              llvm::join(evidenceLines(rule, "GPU: "), ", ") + ":");
    verbatim("text", llvm::join(results, "\n"));
  }

  const Rule &rule;
  bool isMarkdown;
  bool isInDocs;
  llvm::raw_ostream &out;
};

} // namespace

const Rule *findPage(llvm::StringRef id) {
  return id == unusedSuppression.id ? &unusedSuppression : findRule(id);
}

std::string rulePage(const Rule &rule, PageStyle style) {
  std::string page;
  llvm::raw_string_ostream out(page);
  PagePrinter(rule, style, out).print();
  return page;
}

} // namespace cudalint
