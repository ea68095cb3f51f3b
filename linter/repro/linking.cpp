#include "repro/linking.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace cudalint {
namespace {

/// Empty for a function of the runtime, which nvcc links by itself.
llvm::StringRef libraryOf(llvm::StringRef function) {
  static constexpr std::array<std::pair<llvm::StringRef, llvm::StringRef>, 10> prefixes{
      {{"cublasLt", "cublasLt"},
       {"cublas", "cublas"},
       {"cudnn", "cudnn"},
       {"cufft", "cufft"},
       {"curand", "curand"},
       {"cusolver", "cusolver"},
       {"cusparse", "cusparse"},
       {"nccl", "nccl"},
       {"nvrtc", "nvrtc"},
       {"cu", "cuda"}}};
  for (const auto &[prefix, library] : prefixes)
    if (function.starts_with(prefix) && function.size() > prefix.size() &&
        llvm::isUpper(function[prefix.size()]))
      return library;
  return "";
}

bool isCompiledAlone(llvm::StringRef path) {
  return llvm::is_contained({".cu", ".cpp", ".cc", ".cxx", ".c"}, llvm::sys::path::extension(path));
}

void addOnce(std::vector<std::string> &list, llvm::StringRef word) {
  if (!word.empty() && !llvm::is_contained(list, word))
    list.push_back(word.str());
}

} // namespace

void planLinking(Program &program, const Function &entry, Recipe &recipe) {
  llvm::SetVector<const Function *> reached;
  reached.insert(&entry);
  for (size_t next = 0; next < reached.size(); ++next) {
    const Function *function = reached[next];
    if (function->origin == Function::Origin::System && !function->runsOnDevice) {
      addOnce(recipe.libraries, libraryOf(function->qualifiedName));
      if (function->name.starts_with("omp_"))
        addOnce(recipe.flags, "-Xcompiler=-fopenmp");
    }
    const Function *definition = program.definitionOf(function);
    if (!definition)
      continue;
    reached.insert_range(program.referencesOf(definition));
    const SourceFile *file = definition->place.file;
    const auto isItsFile = [&](const SourceFile &own) { return own.path == file->path; };
    if (!file || !isCompiledAlone(file->path) || llvm::any_of(program.module().files, isItsFile))
      continue;
    addOnce(recipe.otherSources, file->path);
    if (definition->runsOnDevice && !definition->isKernel)
      addOnce(recipe.flags, "-rdc=true");
  }
}

} // namespace cudalint
