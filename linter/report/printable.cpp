#include "report/printable.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Path.h>

#include <algorithm>

namespace cudalint {
namespace {

/// Control characters, line separators and the marks that reorder text.
bool steersTerminal(llvm::UTF32 code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

} // namespace

std::string printable(llvm::StringRef text) {
  std::string result;
  const llvm::UTF8 *position = text.bytes_begin();
  while (position != text.bytes_end()) {
    const llvm::UTF8 *next = position;
    llvm::UTF32 code = 0;
    if (llvm::convertUTF8Sequence(&next, text.bytes_end(), &code, llvm::strictConversion) !=
        llvm::conversionOK) {
      result += "<" + llvm::utohexstr(*position++) + ">";
      continue;
    }
    // Anywhere in a line, `##[` starts a command to GitHub's or Azure's runner.
    if (steersTerminal(code) || (code == '[' && result.ends_with("##")))
      result += "<U+" + llvm::utohexstr(code, /*LowerCase=*/false, /*Width=*/4) + ">";
    else
      result.append(position, next);
    position = next;
  }
  return result;
}

std::string displayPath(llvm::StringRef path, llvm::StringRef folder) {
  namespace paths = llvm::sys::path;
  auto [inPath, inFolder] =
      std::mismatch(paths::begin(path), paths::end(path), paths::begin(folder), paths::end(folder));
  if (folder != "/" && std::distance(paths::begin(folder), inFolder) <= 1)
    return path.str();
  llvm::SmallString<128> result;
  for (; inFolder != paths::end(folder); ++inFolder)
    paths::append(result, "..");
  paths::append(result, inPath, paths::end(path));
  return result.empty() ? "." : result.str().str();
}

std::string printablePath(llvm::StringRef path, llvm::StringRef folder) {
  const std::string shown = printable(displayPath(path, folder));
  // GitHub takes a line that starts with `::`, after any blanks, for a workflow command.
  const bool mayStartCommand =
      llvm::StringRef(shown)
          .drop_while([](char byte) { return byte == ' ' || !llvm::isASCII(byte); })
          .starts_with("::");
  return mayStartCommand ? "./" + shown : shown;
}

std::string lineName(const Location &at, llvm::StringRef currentFolder) {
  return printablePath(at.path, currentFolder) + ":" + std::to_string(at.line);
}

} // namespace cudalint
