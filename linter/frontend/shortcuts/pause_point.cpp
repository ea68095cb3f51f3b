#include "frontend/shortcuts/pause_point.h"

#include "frontend/recovery/chevrons.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>

namespace cudalint {
namespace {

constexpr size_t roomToGrow = 1 << 16;

size_t offsetOfLastInclude(llvm::StringRef text, const clang::LangOptions &language) {
  const size_t offset =
      text.take_front(clang::Lexer::ComputePreamble(text, language).Size).rfind("#include");
  return offset == llvm::StringRef::npos ? 0 : offset;
}

} // namespace

std::unique_ptr<llvm::MemoryBuffer> PausePoint::padded(llvm::StringRef text, llvm::StringRef path) {
  return llvm::MemoryBuffer::getMemBufferCopy(text.str() + std::string(roomToGrow, ' '), path);
}

PausePoint::PausePoint(clang::Preprocessor &preprocessor, const ParseRequest &request,
                       std::function<bool()> isParseWorthKeeping, std::string &failure)
    : preprocessor(preprocessor), request(request), pause(request.pause),
      isParseWorthKeeping(std::move(isParseWorthKeeping)), failure(failure) {
  if (!request.pause)
    return;
  path = request.pause->path;
  file = preprocessor.getFileManager().getOptionalFileRef(path);
  lastInclude = offsetOfLastInclude(request.unsavedFiles.at(path), preprocessor.getLangOpts());
}

void PausePoint::FileChanged(clang::SourceLocation /*location*/, FileChangeReason reason,
                             clang::SrcMgr::CharacteristicKind /*kind*/,
                             clang::FileID /*previous*/) {
  if (reason == ExitFile)
    pauseIfDue();
}

void PausePoint::pauseIfDue() {
  if (!pause || !file)
    return;
  auto *lexer = static_cast<clang::Lexer *>(preprocessor.getCurrentFileLexer());
  if (!lexer || lexer->getFileEntry() != file || lexer->getCurrentBufferOffset() <= lastInclude ||
      !isParseWorthKeeping())
    return;
  const std::function<void()> wait = std::move(pause->wait);
  pause.reset();
  wait();
  const std::string &text = request.unsavedFiles.at(path);
  swapText(*lexer, closeUpChevrons(text).value_or(text));
}

void PausePoint::swapText(const clang::Lexer &lexer, llvm::StringRef text) {
  const llvm::StringRef buffer = lexer.getBuffer();
  // To end a token, the lexer may have looked further along its line.
  const size_t lineEnd = buffer.find('\n', lexer.getBufferLocation() - buffer.data() - 1);
  if (lineEnd == llvm::StringRef::npos || text.size() > buffer.size() ||
      !text.starts_with(buffer.take_front(lineEnd + 1))) {
    failure = "it has changed before the pause";
    return;
  }
  // The buffer is the writable one that `padded` made.
  const llvm::MutableArrayRef bytes(const_cast<char *>(buffer.data()), buffer.size());
  std::fill(llvm::copy(text, bytes.begin()), bytes.end(), ' ');
  const clang::SourceManager &sources = preprocessor.getSourceManager();
  sources.getSLocEntry(lexer.getFileID()).getFile().getContentCache().SourceLineCache = {};
}

void PausePoint::removePadding(Module &module) const {
  for (SourceFile &source : module.files)
    if (file && preprocessor.getFileManager().getOptionalFileRef(source.path) == file)
      source.text.resize(request.unsavedFiles.at(path).size());
}

} // namespace cudalint
