#include "report/formats/text_format.h"

#include "report/counted.h"
#include "report/first_screen.h"
#include "report/formats/portable.h"
#include "report/printable.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>

namespace cudalint {
namespace {

constexpr size_t warningsBeforeFold = 3;
constexpr size_t foldedLinesListed = 8;
constexpr size_t longestExcerpt = 240;
constexpr size_t tabStop = 8;

constexpr llvm::StringLiteral bold = "\033[1m";
constexpr llvm::StringLiteral red = "\033[1;31m";
constexpr llvm::StringLiteral green = "\033[1;32m";
constexpr llvm::StringLiteral magenta = "\033[1;35m";
constexpr llvm::StringLiteral cyan = "\033[1;36m";

/// A piece of a source line as a terminal shows it.
struct Shown {
  std::string text;
  size_t width = 0;
};

Shown show(llvm::StringRef source) {
  Shown shown;
  while (true) {
    const size_t tab = source.find('\t');
    const std::string piece = printable(source.take_front(tab));
    const int width = llvm::sys::unicode::columnWidthUTF8(piece);
    shown.text += piece;
    shown.width += width < 0 ? piece.size() : width;
    if (tab == llvm::StringRef::npos)
      return shown;
    const size_t blanks = tabStop - shown.width % tabStop;
    shown.text.append(blanks, ' ');
    shown.width += blanks;
    source = source.drop_front(tab + 1);
  }
}

class TextPrinter {
public:
  TextPrinter(Sources &sources, const TextStyle &style, llvm::raw_ostream &out)
      : sources(sources), style(style), out(out) {}

  void printFile(llvm::ArrayRef<Finding> findings) {
    std::map<std::string, std::vector<unsigned>> warningLines;
    for (const Finding &finding : findings) {
      if (style.folding == Folding::ByFile && finding.severity == Severity::Warning) {
        warningLines[finding.rule].push_back(finding.location.line);
        if (warningLines[finding.rule].size() > warningsBeforeFold)
          continue;
      }
      printFinding(finding);
    }
    for (const auto &[rule, lines] : warningLines)
      if (lines.size() > warningsBeforeFold)
        printFold(findings.front().location.path, rule,
                  llvm::ArrayRef(lines).drop_front(warningsBeforeFold));
  }

  void printTopic(const Topic &topic) {
    for (const Finding *finding : topic.shown)
      printFinding(*finding);
    if (topic.folded.empty())
      return;
    const Finding &first = *topic.folded.front();
    std::set<llvm::StringRef> files;
    for (const Finding *finding : topic.folded)
      files.insert(finding->location.path);
    out << painted(cyan, "note: ")
        << painted(bold,
                   counted(topic.folded.size(), (topic.shown.empty() ? "" : "more ") + first.rule +
                                                    " " + nameOf(first.severity)))
        << (files.size() == 1 ? "" : " in " + counted(files.size(), "file"))
        << (topic.folded.size() == 1 ? " at " : ", such as ")
        << lineName(first.location, style.currentFolder) << " (--all lists them)\n";
  }

private:
  std::string painted(llvm::StringRef colour, const std::string &text) const {
    return style.colour ? colour.str() + text + "\033[0m" : text;
  }

  void printPlace(const Location &at) {
    out << painted(bold,
                   lineName(at, style.currentFolder) + ":" + std::to_string(at.column) + ": ");
  }

  void printFinding(const Finding &finding) {
    printPlace(finding.location);
    out << (finding.severity == Severity::Error ? painted(red, "error: ")
                                                : painted(magenta, "warning: "))
        << painted(bold, printable(finding.message) + " [" + finding.rule + "]") << '\n';
    printExcerpt(finding.location);
    for (const Note &note : finding.notes) {
      printPlace(placeOf(note, finding));
      out << painted(cyan, "note: ") << printable(note.message) << '\n';
    }
  }

  void printExcerpt(const Location &at) {
    llvm::StringRef line = sources.line(at);
    if (line.empty() || at.column == 0)
      return;
    size_t begin = at.column - 1;
    size_t end = at.endLine == at.line ? at.endColumn - 1 : line.size();
    if (line.size() > longestExcerpt) {
      const size_t dropped = begin - std::min(begin, longestExcerpt / 2);
      line = line.substr(dropped, longestExcerpt);
      begin -= dropped;
      end -= dropped;
    }
    const size_t indent = show(line.take_front(begin)).width;
    const size_t reach = std::max(show(line.take_front(end)).width, indent + 1);
    const size_t gutter = std::max<size_t>(5, std::to_string(at.line).size() + 1);
    out << llvm::format_decimal(at.line, gutter) << " | " << show(line).text << '\n';
    out.indent(gutter) << " | ";
    out.indent(indent) << painted(green, "^" + std::string(reach - indent - 1, '~')) << '\n';
  }

  void printFold(llvm::StringRef path, const std::string &rule, llvm::ArrayRef<unsigned> lines) {
    out << painted(bold, printablePath(path, style.currentFolder) + ": ") << painted(cyan, "note: ")
        << counted(lines.size(), "more " + rule + " warning")
        << (lines.size() == 1 ? ", on line " : ", on lines ");
    llvm::interleaveComma(lines.take_front(foldedLinesListed), out);
    out << (lines.size() > foldedLinesListed ? ", ..." : "") << " (--all lists them)\n";
  }

  Sources &sources;
  const TextStyle &style;
  llvm::raw_ostream &out;
};

} // namespace

void printText(const Report &report, Sources &sources, const TextStyle &style,
               llvm::raw_ostream &out) {
  TextPrinter printer(sources, style, out);
  if (style.folding == Folding::FirstScreen) {
    for (const Topic &topic : firstScreen(report.findings, style.currentFolder))
      printer.printTopic(topic);
    return;
  }
  llvm::ArrayRef<Finding> rest = report.findings;
  while (!rest.empty()) {
    const llvm::ArrayRef<Finding> inOneFile = rest.take_while(
        [&](const Finding &each) { return each.location.path == rest.front().location.path; });
    printer.printFile(inOneFile);
    rest = rest.drop_front(inOneFile.size());
  }
}

} // namespace cudalint
