// Clang drops what it cannot make sense of, at times without an error. The tokens tell what went.
#pragma once

#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Token.h>
#include <llvm/ADT/DenseMap.h>

#include <vector>

namespace cudalint {

/// The tokens of the user's files, in order and with macros expanded.
class TokenLog : public clang::PPCallbacks {
public:
  struct Entry {
    clang::SourceLocation location;
    clang::tok::TokenKind kind = clang::tok::unknown;
    bool isInTemplate = false;
    const clang::IdentifierInfo *name = nullptr;
  };
  using Entries = llvm::ArrayRef<Entry>;
  struct Sighting {
    llvm::StringRef kernel;
    clang::SourceLocation location;
    bool isInTemplate = false;
  };

  void FileChanged(clang::SourceLocation /*location*/, FileChangeReason /*reason*/,
                   clang::SrcMgr::CharacteristicKind kind, clang::FileID /*previous*/) override {
    isInUserFile = !clang::SrcMgr::isSystem(kind);
  }
  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation endif) override {
    if (isInUserFile)
      skipped.emplace_back(range.getBegin(), endif);
  }
  void see(const clang::Token &token);

  /// Those after `first` and before `last`. None if either is not in the log.
  Entries between(clang::SourceLocation first, clang::SourceLocation last) const;
  /// Whether words that C++20 reserves have come as names.
  bool hasConcepts() const { return mentionsConcepts; }
  std::vector<Sighting> kernelDefinitions() const;
  std::vector<Sighting> launches() const;
  llvm::ArrayRef<clang::SourceRange> skippedRegions() const { return skipped; }

private:
  std::vector<clang::SourceRange> skipped;
  std::vector<Entry> entries;
  mutable llvm::DenseMap<clang::SourceLocation, size_t> positions; ///< Made on first use.
  bool isInUserFile = false;
  bool mentionsConcepts = false;
  bool followsTemplate = false;       ///< The current declaration starts with that keyword.
  std::vector<bool> bracesInTemplate; ///< One for each that is open.
};

} // namespace cudalint
