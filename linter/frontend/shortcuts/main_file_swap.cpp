#include "frontend/shortcuts/main_file_swap.h"

#include "frontend/shortcuts/opening.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/SmallVectorExtras.h>

namespace cudalint {

MainFileSwap::MainFileSwap(clang::Preprocessor &preprocessor, const ParseRequest &request,
                           std::function<bool()> isParseWorthKeeping, std::string &failure)
    : preprocessor(preprocessor), request(request), chooseFile(request.chooseFile),
      isParseWorthKeeping(std::move(isParseWorthKeeping)), failure(failure) {}

void MainFileSwap::FileChanged(clang::SourceLocation location, FileChangeReason reason,
                               clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID previous) {
  const clang::SourceManager &sources = preprocessor.getSourceManager();
  if (reason == EnterFile && readAgainUpTo != 0 && isEnteredAgain(location))
    failure = "its opening does more than its stand-in's";
  if (!chooseFile || reason != ExitFile || !sources.isWrittenInMainFile(location) ||
      sources.getNonBuiltinFilenameForID(previous) != endOfStandIn())
    return;
  if (!isParseWorthKeeping()) {
    failure = "its opening cannot be shared";
    return;
  }
  std::exchange(chooseFile, nullptr)();
  if (!swap(*static_cast<clang::Lexer *>(preprocessor.getCurrentFileLexer())))
    failure = "it does not open as its stand-in does";
}

/// Only `assert.h` may be read twice, since it is made for that.
bool MainFileSwap::isEnteredAgain(clang::SourceLocation start) const {
  const clang::SourceManager &sources = preprocessor.getSourceManager();
  const auto [includer, offset] = sources.getDecomposedIncludedLoc(sources.getFileID(start));
  return includer == sources.getMainFileID() && offset < readAgainUpTo &&
         !(sources.isInSystemHeader(start) && sources.getFilename(start).contains("assert"));
}

bool MainFileSwap::swap(clang::Lexer &lexer) {
  clang::FileManager &files = preprocessor.getFileManager();
  const clang::OptionalFileEntryRef file = files.getOptionalFileRef(request.path);
  clang::SourceManager &sources = preprocessor.getSourceManager();
  // A file that its own opening has included would be read with the macros of that first time.
  if (!file || sources.hasFileInfo(*file))
    return false;
  auto buffer = files.getBufferForFile(*file);
  if (!buffer || (*buffer)->getBufferSize() > lexer.getBuffer().size())
    return false;
  std::vector<llvm::StringRef> read = openingOf(lexer.getBuffer());
  read.pop_back();
  const std::vector<llvm::StringRef> whole = openingOf((*buffer)->getBuffer());
  const auto opening = llvm::filter_to_vector(whole, std::not_fn(isPrecompiled));
  if (read.empty() || llvm::ArrayRef(opening).take_front(read.size()) != llvm::ArrayRef(read))
    return false;
  const auto rest =
      static_cast<unsigned>(opening[read.size() - 1].end() - (*buffer)->getBufferStart());
  // The directives that the stand-in left out are read now, and the guards skip the others.
  if (whole[read.size() - 1].end() != opening[read.size() - 1].end())
    readAgainUpTo = rest;

  // Clang cannot replace its main file, so the stand-in's entry and lexer are given the new text.
  const clang::FileID main = sources.getMainFileID();
  auto &content = const_cast<clang::SrcMgr::ContentCache &>(
      sources.getSLocEntry(main).getFile().getContentCache());
  content.OrigEntry = content.ContentsEntry = file;
  content.Filename = file->getName();
  content.SourceLineCache = {};
  content.setBuffer(std::move(*buffer));
  preprocessor.markIncluded(*file);
  std::destroy_at(&lexer);
  std::construct_at(&lexer, main, sources.getBufferOrFake(main), preprocessor);
  if (readAgainUpTo == 0)
    lexer.seek(rest, /*IsAtStartOfLine=*/false);
  return true;
}

} // namespace cudalint
