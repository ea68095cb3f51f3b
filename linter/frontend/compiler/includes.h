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

/// Follows a file's `#include`s: records them, and supplies the headers that Clang cannot find,
/// or that the build would have found ahead of a library's.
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
  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind kind, clang::FileID previous,
                        clang::SourceLocation where) override;
  void FileSkipped(const clang::FileEntryRef & /*file*/, const clang::Token & /*name*/,
                   clang::SrcMgr::CharacteristicKind /*kind*/) override {
    displaced.reset();
  }

  using Names = llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>>;
  Names includedFiles;
  Names missingHeaders;
  Tier wantedTier = Tier::Runtime;

private:
  void addUserFile(clang::FileEntryRef file);
  void addSystemFile(clang::FileEntryRef file, llvm::StringRef spelled);
  void supply(HeaderQuery query, clang::SourceLocation where);
  std::optional<std::string> findInProject(HeaderQuery query, clang::SourceLocation where) const;
  bool enterProjectHeader(HeaderQuery query, clang::SourceLocation where);
  bool enterRespelled(llvm::StringRef spelled, clang::SourceLocation where);
  bool enter(llvm::StringRef path, clang::SourceLocation where,
             clang::SrcMgr::CharacteristicKind kind);
  clang::OptionalFileEntryRef lookUp(llvm::StringRef header, clang::SourceLocation where) const;
  bool isBeingIncluded(clang::FileEntryRef file, clang::SourceLocation where) const;

  clang::Preprocessor &preprocessor;
  const ParseRequest &request;
  const Dialect &dialect;
  std::string &failure;
  /// A library's header that Clang is about to enter, though the project's was taken instead.
  clang::OptionalFileEntryRef displaced;
};

} // namespace cudalint
