#pragma once

#include "frontend/parse.h"

#include <clang/Lex/PPCallbacks.h>

namespace clang {
class Lexer;
class Preprocessor;
} // namespace clang

namespace cudalint {

/// Once a stand-in's opening is read, goes on in a real file that opens in the same way. Clang's
/// state is then what it would be had it begun with that file.
class MainFileSwap : public clang::PPCallbacks {
public:
  /// `failure` is set if the file opens otherwise, or does not fit.
  MainFileSwap(clang::Preprocessor &preprocessor, const ParseRequest &request,
               std::function<bool()> isParseWorthKeeping, std::string &failure);

  void FileChanged(clang::SourceLocation location, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind kind, clang::FileID previous) override;

private:
  bool swap(clang::Lexer &lexer);
  bool isEnteredAgain(clang::SourceLocation start) const;

  clang::Preprocessor &preprocessor;
  const ParseRequest &request;
  std::function<void()> chooseFile; ///< Until it has been called.
  std::function<bool()> isParseWorthKeeping;
  std::string &failure;
  unsigned readAgainUpTo = 0; ///< An offset in the real file, before which nothing new may come.
};

} // namespace cudalint
