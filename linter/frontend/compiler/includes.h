#pragma once

#include "frontend/parse.h"
#include "frontend/prelude/prelude.h"

#include <clang/Lex/PPCallbacks.h>
#include <llvm/ADT/SetVector.h>

#include <set>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudalint {

/// Follows a file's `#include`s: records them, and supplies the headers that Clang cannot find.
class IncludeTracker : public clang::PPCallbacks {
public:
  IncludeTracker(clang::Preprocessor &preprocessor, const ParseRequest &request,
                 const Dialect &dialect, std::string &failure)
      : preprocessor(preprocessor), request(request), dialect(dialect), failure(failure) {}

  bool FileNotFound(llvm::StringRef /*spelled*/) override { return true; }
  void InclusionDirective(clang::SourceLocation hash, const clang::Token &directive,
                          llvm::StringRef spelled, bool isAngled, clang::CharSourceRange range,
                          clang::OptionalFileEntryRef file, llvm::StringRef searchPath,
                          llvm::StringRef relativePath, const clang::Module *module,
                          bool isImported, clang::SrcMgr::CharacteristicKind kind) override;

  using Names = llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>>;
  Names includedFiles;
  Names missingHeaders;
  Tier wantedTier = Tier::Runtime;

private:
  void addUserFile(clang::FileEntryRef file);
  void supply(llvm::StringRef spelled, clang::SourceLocation where);
  bool enter(llvm::StringRef path, clang::SourceLocation where,
             clang::SrcMgr::CharacteristicKind kind);
  bool isOnIncludePath(llvm::StringRef header, clang::SourceLocation where) const;
  bool isBeingIncluded(clang::FileEntryRef file, clang::SourceLocation where) const;

  clang::Preprocessor &preprocessor;
  const ParseRequest &request;
  const Dialect &dialect;
  std::string &failure;
};

} // namespace cudalint
