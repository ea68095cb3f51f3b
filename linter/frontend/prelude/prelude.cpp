#include "frontend/prelude/prelude.h"

#include "frontend/compiler/compiler.h"
#include "frontend/compiler/file_system.h"
#include "frontend/compiler/followed_headers.h"
#include "frontend/recovery/error_log.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Basic/Version.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>
#include <clang/Serialization/ASTWriter.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include <array>
#include <set>

namespace cudalint {
namespace {

constexpr std::array tierHeaders{"prelude/runtime.h", "prelude/standard.h", "prelude/numeric.h",
                                 "prelude/pytorch.h", "prelude/parallel.h"};

class PreludeWriter : public clang::PCHGenerator {
public:
  PreludeWriter(clang::CompilerInstance &compiler, std::shared_ptr<clang::PCHBuffer> output,
                BuiltPrelude &built)
      : PCHGenerator(compiler.getPreprocessor(), compiler.getModuleCache(), precompiledHeaderPath(),
                     /*isysroot=*/"", std::move(output), compiler.getCodeGenOpts(),
                     /*Extensions=*/{}),
        built(built) {}

  bool shouldSkipFunctionBody(clang::Decl *function) override { return isBodySkipped(*function); }

  void InitializeSema(clang::Sema &initialized) override {
    PCHGenerator::InitializeSema(initialized);
    sema = &initialized;
  }

  void HandleTranslationUnit(clang::ASTContext &context) override {
    // Every parse would load each of these functions, to look for errors in bodies that we skip.
    sema->DeclsToCheckForDeferredDiags.clear();
    PCHGenerator::HandleTranslationUnit(context);
    const clang::SourceManager &sources = getPreprocessor().getSourceManager();
    for (const auto &file : llvm::make_range(sources.fileinfo_begin(), sources.fileinfo_end()))
      if (!isEmbeddedPath(file.first.getName()))
        built.inputs.push_back(file.first.getName().str());
  }

private:
  BuiltPrelude &built;
  clang::Sema *sema = nullptr;
};

/// Notes each folder that lacked a header. One that is put there later may replace another.
class MissLog : public llvm::vfs::ProxyFileSystem {
public:
  MissLog() : ProxyFileSystem(createFileSystem()) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &path) override {
    return noted(path, ProxyFileSystem::status(path));
  }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &path) override {
    return noted(path, ProxyFileSystem::openFileForRead(path));
  }

  /// Each ends in a slash, which tells the cache of results that its entries matter.
  std::set<std::string> folders;

private:
  template <typename Result>
  Result noted(const llvm::Twine &path, Result result) {
    if (const std::string name = path.str(); !result && !isEmbeddedPath(name))
      folders.insert(llvm::sys::path::parent_path(name).str() + "/");
    return result;
  }
};

BuiltPrelude build(const std::shared_ptr<clang::CompilerInvocation> &invocation) {
  BuiltPrelude built;
  ErrorLog log;
  invocation->getLangOpts().CompilingPCH = true;
  const auto files = llvm::makeIntrusiveRefCnt<MissLog>();
  const auto output = std::make_shared<clang::PCHBuffer>();
  // Room that is never touched costs no memory, while growing would leave a copy at each size.
  output->Data.reserve(size_t{128} << 20);
  runCompiler(invocation, files, log, [&](clang::CompilerInstance &compiler) {
    return std::make_unique<PreludeWriter>(compiler, output, built);
  });
  if (output->IsComplete)
    built.bytes.swap(output->Data);
  llvm::append_range(built.inputs, files->folders);
  if (built.bytes.empty())
    built.firstError = log.errors.empty() ? "no output" : log.errors.front().message;
  return built;
}

uint64_t cacheKey(llvm::ArrayRef<std::string> arguments, clang::CompilerInvocation &invocation) {
  std::vector<std::string> parts = arguments;
  parts.push_back(clang::getClangFullVersion());
  parts.push_back(invocation.getFrontendOpts().AuxTriple);
  parts.push_back(std::to_string(embeddedHeadersHash()));
  llvm::append_range(parts, followedFiles);
  llvm::append_range(parts, followedFolders);
  for (const auto &folder : invocation.getHeaderSearchOpts().UserEntries)
    parts.push_back(folder.Path);
  return llvm::xxh3_64bits(llvm::join(parts, "\n"));
}

} // namespace

Tier tierFor(llvm::StringRef spelled) {
  const auto startsName = [&](const char *prefix) { return spelled.starts_with(prefix); };
  if (llvm::any_of(std::array{"cub/", "thrust/"}, startsName))
    return Tier::Parallel;
  if (llvm::any_of(
          std::array{"cuda_fp", "cuda_bf16", "cooperative_groups", "curand_kernel", "cuda/"},
          startsName) ||
      spelled == "random")
    return Tier::Numeric;
  return Tier::Runtime;
}

bool isOptionalPreludeHeader(llvm::StringRef path) {
  return llvm::any_of(llvm::drop_begin(tierHeaders),
                      [&](const char *header) { return path == embeddedPath(header); });
}

llvm::Expected<std::shared_ptr<const PreludeEntry>> loadPrelude(const Dialect &dialect, Tier tier,
                                                                const std::string &cacheDirectory) {
  std::vector<std::string> arguments = dialectArguments(dialect);
  if (!dialect.toolkitHeaders.empty())
    arguments.emplace_back("-D__CUDALINT_TOOLKIT__");
  for (const Tier each :
       {Tier::Runtime, Tier::Standard, Tier::Numeric, Tier::PyTorch, Tier::Parallel})
    if (each == tier || (each < tier && each != Tier::PyTorch))
      arguments.insert(arguments.end(),
                       {"-include", embeddedPath(tierHeaders[static_cast<size_t>(each)])});
  arguments.push_back(embeddedPath("prelude/empty.h"));

  auto invocation = createInvocation(arguments, createFileSystem());
  if (!invocation)
    return invocation.takeError();
  return cachedPrelude(cacheDirectory, cacheKey(arguments, **invocation),
                       [&] { return build(*invocation); });
}

} // namespace cudalint
