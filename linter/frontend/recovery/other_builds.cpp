#include "frontend/recovery/other_builds.h"

#include "frontend/compiler/user_code.h"
#include "frontend/recovery/conditions.h"

#include <clang/Lex/Preprocessor.h>

namespace cudalint {
namespace {

bool holdsKernels(llvm::StringRef code) {
  return code.contains("__global__") || code.contains("<<<");
}

/// Whether it brings in what kernels need, or is the bulk of a file that drives the GPU.
bool holdsOtherCuda(llvm::StringRef code, size_t sizeOfFile) {
  return code.contains("#include <cub/") ||
         (2 * code.size() > sizeOfFile && (code.contains("cudaMalloc") || code.contains("dim3")));
}

bool touchesMemory(llvm::StringRef code) { return code.contains('[') || code.contains("__sync"); }

} // namespace

llvm::StringRef OtherBuilds::textAt(clang::SourceLocation location) const {
  const auto [file, offset] = preprocessor.getSourceManager().getDecomposedLoc(location);
  return preprocessor.getSourceManager().getBufferData(file).drop_front(offset);
}

bool OtherBuilds::testsArchitecture(clang::SourceLocation directive) const {
  return isUserCode(preprocessor.getSourceManager(), directive) &&
         textAt(directive).split('\n').first.contains("__CUDA_ARCH__");
}

void OtherBuilds::MacroExpands(const clang::Token &name, const clang::MacroDefinition &definition,
                               clang::SourceRange /*range*/,
                               const clang::MacroArgs * /*arguments*/) {
  if (deviceNumbers.contains(definition.getMacroInfo()))
    deviceTests.push_back(preprocessor.getSourceManager().getExpansionLoc(name.getLocation()));
}

void OtherBuilds::MacroDefined(const clang::Token &name, const clang::MacroDirective *definition) {
  const clang::SourceManager &sources = preprocessor.getSourceManager();
  if (const clang::MacroInfo *macro = definition->getMacroInfo();
      macro->isObjectLike() &&
      llvm::any_of(
          macro->tokens(),
          [](const clang::Token &token) { return token.is(clang::tok::numeric_constant); }) &&
      llvm::any_of(open, [&](clang::SourceLocation test) { return testsArchitecture(test); }))
    deviceNumbers.insert(macro);
  if (!name.getIdentifierInfo()->isStr("__global__") || !isUserCode(sources, name.getLocation()))
    return;
  for (const clang::SourceLocation test : llvm::reverse(open))
    for (const bool wanted : {false, true}) {
      Build build{.architecture = architecture,
                  .path = sources.getFilename(test).str(),
                  .line = sources.getSpellingLineNumber(test),
                  .hidesKernels = true};
      if (decide(textAt(test), wanted, preprocessor, build) && !build.macros.empty())
        return builds.push_back(std::move(build));
    }
}

void OtherBuilds::Elif(clang::SourceLocation directive, clang::SourceRange /*condition*/,
                       ConditionValueKind /*value*/, clang::SourceLocation start) {
  Else(directive, start);
}

void OtherBuilds::Else(clang::SourceLocation directive, clang::SourceLocation start) {
  if (std::exchange(opening, start) != start)
    branches.clear();
  branches.push_back(directive);
}

void OtherBuilds::Endif(clang::SourceLocation /*directive*/, clang::SourceLocation start) {
  if (!open.empty() && open.back() == start)
    open.pop_back();
  if (std::exchange(opening, start) != start)
    branches.clear();
  if (testsArchitecture(start))
    deviceTests.push_back(start);
}

void OtherBuilds::SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation /*endif*/) {
  const clang::SourceManager &sources = preprocessor.getSourceManager();
  if (!isUserCode(sources, range.getBegin()) ||
      !sources.isWrittenInSameFile(opening, range.getBegin()))
    return;
  std::vector<clang::SourceLocation> starts{opening};
  llvm::append_range(starts, branches);
  starts.push_back(range.getEnd());
  for (size_t index = 0; index + 1 < starts.size(); ++index) {
    const llvm::StringRef rest = textAt(starts[index]);
    const llvm::StringRef code = rest.drop_back(textAt(starts[index + 1]).size());
    const bool hidesCuda =
        holdsKernels(code) ||
        (sources.isWrittenInMainFile(starts[index]) &&
         holdsOtherCuda(code, sources.getBufferData(sources.getMainFileID()).size()));
    if (starts[index] < range.getBegin() || !(hidesCuda || touchesMemory(code)))
      continue;
    Build build{.architecture = architecture};
    const auto turnsOff = [&](clang::SourceLocation earlier) {
      return decide(textAt(earlier), false, preprocessor, build);
    };
    if (!decide(rest, true, preprocessor, build) ||
        !llvm::all_of(llvm::ArrayRef(starts).take_front(index), turnsOff))
      continue;
    build.hidesKernels = hidesCuda;
    build.path = sources.getFilename(starts[index]);
    build.line = sources.getSpellingLineNumber(range.getBegin());
    const bool isForNewerGpu =
        build.architecture != architecture || llvm::any_of(build.macros, isFeatureMacro);
    if (isForNewerGpu || (build.hidesKernels && !build.macros.empty()))
      builds.push_back(std::move(build));
  }
}

} // namespace cudalint
