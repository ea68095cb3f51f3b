#pragma once

#include <clang/Basic/TokenKinds.h>
#include <clang/Lex/PPCallbacks.h>

namespace clang {
class Preprocessor;
class Token;
} // namespace clang

namespace cudalint {

/// Reads the user's files as their own compiler would, and system headers as Clang does: only the
/// former see `__NVCC__`, and no `__CUDA_ARCH__` in a host pass. A C file may use C++'s keywords
/// as names, and clear anything with `{0}`.
class UserDialect : public clang::PPCallbacks {
public:
  UserDialect(clang::Preprocessor &preprocessor, bool isC, bool isHostPass)
      : preprocessor(preprocessor), isC(isC), isHostPass(isHostPass) {}

  void FileChanged(clang::SourceLocation location, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind kind, clang::FileID previous) override;
  void see(const clang::Token &token);

private:
  void dropLoneZero();
  void show(const char *macro, bool isShown, bool &isHidden);
  void allowKeywordsAsNames(bool isAllowed);

  clang::Preprocessor &preprocessor;
  bool isC;
  bool isHostPass;
  bool isNvccHidden = false;
  bool isArchitectureHidden = false;
  clang::tok::TokenKind last = clang::tok::unknown;
  clang::tok::TokenKind lastButOne = clang::tok::unknown;
};

} // namespace cudalint
