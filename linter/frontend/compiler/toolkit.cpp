#include "frontend/compiler/toolkit.h"

#include "frontend/disk/path_log.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

#include <vector>

namespace cudalint {
namespace {

namespace fs = llvm::sys::fs;

std::string realPath(const llvm::Twine &path) {
  llvm::SmallString<256> real;
  return fs::real_path(path, real) ? std::string() : real.str().str();
}

/// `PREFIX` for `PREFIX/bin/program`.
std::string installPrefix(llvm::StringRef program) {
  return llvm::sys::path::parent_path(llvm::sys::path::parent_path(program)).str();
}

std::string installedFolder(const char *name) {
  static char addressInProgram = 0;
  return installPrefix(fs::getMainExecutable("", &addressInProgram)) + "/lib/cudalint/" + name;
}

std::string headersUnder(const std::string &root) {
  for (const char *folder :
       {"/include", "/targets/x86_64-linux/include", "/targets/sbsa-linux/include"})
    if (holdsToolkitHeaders(root + folder))
      return realPath(root + folder);
  return {};
}

std::vector<std::string> likelyRoots() {
  std::vector<std::string> roots;
  for (const char *variable : {"CUDA_PATH", "CUDA_HOME"})
    if (const auto root = llvm::sys::Process::GetEnv(variable))
      roots.push_back(*root);
  if (const auto nvcc = llvm::sys::findProgramByName("nvcc"))
    roots.push_back(installPrefix(realPath(*nvcc)));
  roots.insert(roots.end(), {"/usr/local/cuda", "/opt/cuda", "/usr"});
  return roots;
}

} // namespace

bool holdsToolkitHeaders(llvm::StringRef folder) {
  return existsOnLoggedDisk(folder + "/cuda_runtime_api.h") &&
         existsOnLoggedDisk(folder + "/driver_types.h");
}

llvm::Expected<std::string> findToolkitHeaders(llvm::StringRef cudaPath) {
  if (cudaPath == "none")
    return "";
  for (const std::string &root : cudaPath.empty() ? likelyRoots() : std::vector{cudaPath.str()})
    if (std::string headers = headersUnder(root); !headers.empty())
      return headers;
  if (cudaPath.empty())
    return "";
  return llvm::createStringError("no CUDA toolkit in " + cudaPath +
                                 ": include/cuda_runtime_api.h is missing");
}

llvm::Expected<std::string> findClangResources() {
  const std::string installed = installedFolder("clang");
  for (const std::string &folder : {installed, std::string(CUDALINT_CLANG_RESOURCES)})
    if (existsOnLoggedDisk(folder + "/include/__clang_cuda_runtime_wrapper.h"))
      return folder;
  return llvm::createStringError("Clang's headers are in neither " + installed +
                                 " nor " CUDALINT_CLANG_RESOURCES);
}

std::string findBundledHeaders() {
  const std::string folder = installedFolder("include");
  return existsOnLoggedDisk(folder + "/c++/cstddef") ? folder : "";
}

} // namespace cudalint
