#include "fixes/edits.h"

#include "fixes/source_text.h"
#include "model/byte_order_mark.h"
#include "model/tokens.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Twine.h>

namespace cudalint {
namespace {

constexpr llvm::StringLiteral blanks = " \t";

bool startsLine(Place place) { return lineBefore(place).ltrim(blanks).empty(); }

/// That of the line before, since the last line of a file may have none.
std::string lineEnd(Place place) {
  const llvm::StringRef text = place.file->text;
  const size_t end = std::min(textBefore(place).rfind('\n'), text.find('\n', place.begin));
  return end < text.size() && text.take_front(end).ends_with("\r") ? "\r\n" : "\n";
}

std::string indentationOf(Place place) {
  const llvm::StringRef line =
      llvm::StringRef(place.file->text).substr(place.begin - lineBefore(place).size());
  return line.take_front(line.find_first_not_of(blanks)).str();
}

/// A replacement, so that two fixes that would each add a brace here conflict.
Edit append(Place place, size_t more, const std::string &text) {
  const Place last{place.file, place.end - 1, static_cast<uint32_t>(place.end + more)};
  return replace(last, last.text().str() + text);
}

/// Where the statement's own line starts, below any pragmas.
Place afterPragmas(const Statement &statement) {
  Tokens tokens(statement.place.text());
  Token token = tokens.nextSkippingComments();
  while (token && (token.text == "#" || !token.startsLine))
    token = tokens.nextSkippingComments();
  const auto begin = static_cast<uint32_t>(token.text.begin() - statement.place.file->text.data());
  return {statement.place.file, begin, statement.place.end};
}

} // namespace

Edits insertAfter(const Statement &statement, llvm::ArrayRef<std::string> added) {
  const Place place = statement.place;
  const llvm::StringRef rest = lineAfter(place);
  const bool endsLine =
      rest.trim().empty() || (rest.ltrim().starts_with("//") && !rest.ends_with("\\"));
  const bool takesLines = endsLine && startsLine(place);
  std::string text;
  for (const std::string &each : added)
    text += (takesLines ? lineEnd(place) + indentationOf(afterPragmas(statement)) : " ") + each;
  const size_t skipped = takesLines ? rest.size() : 0;
  if (!statement.isBare)
    return {insertAt(place.file, place.end + skipped, text)};
  text += takesLines ? lineEnd(place) + indentationOf(statement.previous) + "}" : " }";
  return {append(statement.previous, 0, " {"), append(place, skipped, text)};
}

Edit insertBefore(const Statement &statement, const std::string &added) {
  const Place place = statement.place;
  if (!startsLine(place))
    return insertAt(place.file, place.begin, added + " ");
  return insertAt(place.file, place.begin - lineBefore(place).size(),
                  indentationOf(afterPragmas(statement)) + added + lineEnd(place));
}

Edits enclose(const Statement &statement) { return insertAfter(statement, {}); }

void addNew(llvm::ArrayRef<Edit> added, Edits &edits) {
  for (const Edit &edit : added)
    if (llvm::none_of(edits, [&](const Edit &known) {
          return known.location == edit.location && known.text == edit.text;
        }))
      edits.push_back(edit);
}

void addInclude(Place site, llvm::StringRef header, Edits &edits) {
  const llvm::StringRef text = textBefore(site);
  if (header.empty() || text.contains(("<" + header + ">").str()) ||
      text.contains(("\"" + header + "\"").str()))
    return;
  // After the opening definitions, which may configure the header, and outside any `#if`.
  Tokens tokens(text);
  Token token = tokens.nextSkippingComments();
  while (token.text == "#" && llvm::is_contained({"pragma", "define"}, Tokens(tokens).next().text))
    do
      token = tokens.nextSkippingComments();
    while (!token.startsLine);
  const auto offset = static_cast<uint32_t>(token.text.begin() - text.begin());
  const Place first{site.file, offset, offset};
  const bool isAfterByteOrderMark = lineBefore(first) == byteOrderMark;
  edits.push_back(insertAt(site.file, offset,
                           (startsLine(first) || isAfterByteOrderMark ? "" : lineEnd(site)) +
                               "#include <" + header.str() + ">" + lineEnd(site)));
}

} // namespace cudalint
