#pragma once

#include "frontend/parse.h"

#include <clang/Lex/PPCallbacks.h>
#include <llvm/Support/MemoryBuffer.h>

namespace clang {
class Lexer;
class Preprocessor;
} // namespace clang

namespace cudalint {

/// Holds a parse once it has read the `#include`s at the top of a file, and then swaps the rest of
/// that file's text. Clang cannot resize a file, so it is given one that is padded with spaces.
class PausePoint : public clang::PPCallbacks {
public:
  /// What Clang is to read in place of the text of the file with the pause.
  static std::unique_ptr<llvm::MemoryBuffer> padded(llvm::StringRef text, llvm::StringRef path);

  /// `failure` is set if the new text differs in what had been read, or does not fit.
  PausePoint(clang::Preprocessor &preprocessor, const ParseRequest &request,
             std::function<bool()> isParseWorthKeeping, std::string &failure);

  void FileChanged(clang::SourceLocation location, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind kind, clang::FileID previous) override;
  /// To be called for each token too, since an `#include` that is skipped changes no file.
  void pauseIfDue();
  void removePadding(Module &module) const;

private:
  void swapText(const clang::Lexer &lexer, llvm::StringRef text);

  clang::Preprocessor &preprocessor;
  const ParseRequest &request;
  std::optional<ParseRequest::Pause> pause; ///< Until it has been made.
  std::function<bool()> isParseWorthKeeping;
  std::string &failure;
  std::string path;
  clang::OptionalFileEntryRef file;
  size_t lastInclude = 0; ///< Its offset.
};

} // namespace cudalint
