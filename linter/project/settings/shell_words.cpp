#include "project/settings/shell_words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

namespace cudalint {
namespace {

/// LLVM's tokenizer drops two things that a shell keeps: a backslash in quotes, which nvcc needs in
/// '-DPAIR=1\,2', and an empty word, without which an option would take the next for its value.
std::string protectQuotedText(llvm::StringRef command) {
  std::string result;
  char quote = 0;
  for (size_t index = 0; index < command.size(); ++index) {
    const char byte = command[index];
    result += byte;
    if (byte == '\\' && index + 1 < command.size()) {
      const bool escapes =
          !quote || (quote == '"' && llvm::StringRef("\"\\$`").contains(command[index + 1]));
      result += escapes ? command[++index] : '\\';
    } else if (quote ? byte == quote : byte == '"' || byte == '\'') {
      quote = quote ? '\0' : byte;
      if (!quote && (index + 1 == command.size() || llvm::isSpace(command[index + 1])))
        result += '\0'; // It keeps the word, and is no part of it as a C string.
    }
  }
  return result;
}

} // namespace

std::vector<std::string> splitCommand(llvm::StringRef command) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(protectQuotedText(command), saver, words);
  return {words.begin(), words.end()};
}

} // namespace cudalint
