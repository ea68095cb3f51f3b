#include "frontend/compiler/includes.h"

#include "frontend/compiler/encoding.h"
#include "frontend/compiler/file_system.h"
#include "frontend/compiler/stand_ins.h"
#include "frontend/compiler/user_code.h"

#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/Path.h>

namespace cudalint {
namespace {

std::string absolutePath(llvm::StringRef path) {
  llvm::SmallString<256> absolute(path);
  std::ignore = llvm::sys::fs::make_absolute(absolute);
  llvm::sys::path::remove_dots(absolute, /*remove_dot_dot=*/true);
  return absolute.str().str();
}

/// Then what Clang finds is what the build would.
bool statesIncludePath(const ParseRequest &request) {
  return llvm::any_of(request.flags, [](llvm::StringRef flag) { return flag.starts_with("-I"); });
}

} // namespace

void IncludeTracker::InclusionDirective(
    clang::SourceLocation hash, const clang::Token & /*directive*/, llvm::StringRef spelled,
    bool isAngled, clang::CharSourceRange /*range*/, clang::OptionalFileEntryRef file,
    llvm::StringRef /*searchPath*/, llvm::StringRef /*relativePath*/,
    const clang::Module * /*module*/, bool /*isImported*/, clang::SrcMgr::CharacteristicKind kind) {
  const HeaderQuery query{
      .spelled = spelled.str(), .isAngled = isAngled, .isOnSystemPath = file.has_value()};
  if (!file)
    supply(query, hash);
  else if (!isEmbeddedPath(file->getName()) && !clang::SrcMgr::isSystem(kind))
    addUserFile(*file);
  else if (!statesIncludePath(request) && enterProjectHeader(query, hash))
    displaced = file;
  else
    addSystemFile(*file, spelled);
}

void IncludeTracker::LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                                      clang::SrcMgr::CharacteristicKind /*kind*/,
                                      clang::FileID /*previous*/, clang::SourceLocation /*where*/) {
  if (!displaced || reason != LexedFileChangeReason::EnterFile ||
      preprocessor.getSourceManager().getFileEntryForID(file) != &displaced->getFileEntry())
    return;
  displaced.reset();
  auto &lexer = *static_cast<clang::Lexer *>(preprocessor.getCurrentFileLexer());
  lexer.seek(lexer.getBuffer().size(), /*IsAtStartOfLine=*/true);
}

void IncludeTracker::addSystemFile(clang::FileEntryRef file, llvm::StringRef spelled) {
  if (!dialect.toolkitHeaders.empty() && file.getName().starts_with(dialect.toolkitHeaders))
    wantedTier = std::max(wantedTier, tierFor(spelled));
}

void IncludeTracker::addUserFile(clang::FileEntryRef file) {
  const std::string path = absolutePath(file.getName());
  if (!includedFiles.insert(path))
    return;
  // What follows such a header would be lost among its errors.
  const auto buffer = preprocessor.getSourceManager().getMemoryBufferForFileOrNone(file);
  if (buffer && isBinary(buffer->getBuffer()))
    failure = "it includes " + path + ", which is a binary file";
}

void IncludeTracker::supply(HeaderQuery query, clang::SourceLocation where) {
  const std::string written = query.spelled;
  query.spelled = llvm::sys::path::convert_to_slash(written, llvm::sys::path::Style::windows);
  if (query.spelled != written && enterRespelled(query.spelled, where))
    return;
  const FolderStandIn *standIn = folderStandIn(query.spelled);
  const bool needsStandIn = standIn && !lookUp(standIn->realHeader, where);
  if (needsStandIn && !standIn->isPartial &&
      enter(embeddedPath(standIn->header), where, clang::SrcMgr::C_System)) {
    wantedTier = std::max(wantedTier, standIn->tier);
    return;
  }
  if (enterProjectHeader(query, where) ||
      enterRespelled(llvm::StringRef(query.spelled).lower(), where))
    return;
  missingHeaders.insert(written);
  if (needsStandIn && standIn->isPartial &&
      !findInProject({.spelled = standIn->realHeader.str(), .isAngled = true}, where))
    enter(embeddedPath(standIn->header), where, clang::SrcMgr::C_System);
}

std::optional<std::string> IncludeTracker::findInProject(HeaderQuery query,
                                                         clang::SourceLocation where) const {
  const clang::SourceManager &sources = preprocessor.getSourceManager();
  if (!request.findHeader || !isUserCode(sources, where))
    return std::nullopt;
  const llvm::StringRef includer = sources.getFilename(where);
  query.includer = includer.empty() ? request.path : absolutePath(includer);
  query.unit = request.path;
  return request.findHeader(query);
}

bool IncludeTracker::enterProjectHeader(HeaderQuery query, clang::SourceLocation where) {
  const std::optional<std::string> found = findInProject(std::move(query), where);
  return found && enter(*found, where, clang::SrcMgr::C_User);
}

bool IncludeTracker::enterRespelled(llvm::StringRef spelled, clang::SourceLocation where) {
  const clang::OptionalFileEntryRef file = lookUp(spelled, where);
  if (!file)
    return false;
  addSystemFile(*file, spelled);
  return enter(file->getName(), where, preprocessor.getHeaderSearchInfo().getFileDirFlavor(*file));
}

clang::OptionalFileEntryRef IncludeTracker::lookUp(llvm::StringRef header,
                                                   clang::SourceLocation where) const {
  return preprocessor.LookupFile(where, header, /*isAngled=*/true, nullptr, nullptr, nullptr,
                                 nullptr, nullptr, nullptr, nullptr, nullptr);
}

/// Does what the preprocessor would have done with the directive that it has just given up on.
bool IncludeTracker::enter(llvm::StringRef path, clang::SourceLocation where,
                           clang::SrcMgr::CharacteristicKind kind) {
  const auto file = preprocessor.getFileManager().getOptionalFileRef(path, /*OpenFile=*/true);
  if (!file)
    return false;
  if (kind == clang::SrcMgr::C_User)
    addUserFile(*file);
  bool isFirst = false;
  if (!isBeingIncluded(*file, where) &&
      preprocessor.getHeaderSearchInfo().ShouldEnterIncludeFile(
          preprocessor, *file, /*isImport=*/false, /*ModulesEnabled=*/false, nullptr, isFirst)) {
    const clang::FileID id = preprocessor.getSourceManager().createFileID(*file, where, kind);
    preprocessor.EnterSourceFile(id, nullptr, where, isFirst);
  }
  return true;
}

bool IncludeTracker::isBeingIncluded(clang::FileEntryRef file, clang::SourceLocation where) const {
  const clang::SourceManager &sources = preprocessor.getSourceManager();
  for (; where.isValid(); where = sources.getIncludeLoc(sources.getFileID(where)))
    if (sources.getFileEntryForID(sources.getFileID(where)) == &file.getFileEntry())
      return true;
  return false;
}

} // namespace cudalint
