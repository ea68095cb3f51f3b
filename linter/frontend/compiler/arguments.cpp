#include "frontend/compiler/arguments.h"

#include "frontend/compiler/file_system.h"
#include "frontend/compiler/stand_ins.h"
#include "frontend/compiler/toolkit.h"
#include "frontend/disk/path_log.h"

#include <llvm/ADT/StringSwitch.h>

#include <optional>

namespace cudalint {
namespace {

bool holdsLibraryHeaders(llvm::StringRef folder) {
  return llvm::any_of(
      std::array{"/ATen/ATen.h", "/torch/torch.h", "/pybind11/pybind11.h", "/Python.h"},
      [&](const char *header) { return existsOnLoggedDisk(folder + header); });
}

/// A toolkit other than the one in the precompiled header would clash with it.
bool belongsToToolkit(llvm::StringRef folder) {
  folder = folder.rtrim('/');
  folder.consume_back("/cccl");
  return holdsToolkitHeaders(folder);
}

/// Takes `-Ifolder` or `-I folder` off the front of `flags`.
std::optional<std::string> takeValue(llvm::ArrayRef<std::string> &flags, llvm::StringRef option) {
  llvm::StringRef flag = flags.front();
  if (!flag.consume_front(option) || (flag.empty() && flags.size() == 1))
    return std::nullopt;
  flags = flags.drop_front();
  return flag.empty() ? flags.consume_front() : flag.str();
}

} // namespace

unsigned standardOf(llvm::ArrayRef<std::string> flags) {
  unsigned standard = Dialect().standard;
  for (const llvm::StringRef flag : flags)
    if (flag.starts_with("-std="))
      standard = llvm::StringSwitch<unsigned>(flag.split("++").second)
                     .Cases({"98", "03", "0x", "11", "1y", "14"}, 14)
                     .Cases({"2a", "20"}, 20)
                     .Cases({"2b", "23", "2c", "26"}, 23)
                     .Default(Dialect().standard);
  return standard;
}

std::vector<std::string> dialectArguments(const Dialect &dialect) {
  std::vector<std::string> arguments{
      "clang++", "--no-default-config", "-xcuda", "--cuda-device-only", "-fsyntax-only",
      "--cuda-gpu-arch=sm_" + std::to_string(dialect.architecture),
      "-std=gnu++" + std::to_string(dialect.standard), "-resource-dir=" + dialect.clangResources,
      // The prelude includes the toolkit, so the driver is kept from looking for one.
      "-nocudainc", "-nocudalib", "--cuda-path=" + embeddedPath("absent"),
      // Without a version, the device pass drops every launch.
      "-Xclang", "-target-sdk-version=12.9", dialect.isRelocatable ? "-fgpu-rdc" : "-fno-gpu-rdc",
      // `-w` leaves the warnings that are errors by default.
      "-w", "-Wno-everything", "-ferror-limit=0", "-fno-caret-diagnostics",
      // A guess at a misspelt name would have us analyse code that nobody wrote.
      "-fno-spell-checking", "-fpch-instantiate-templates", "-isystem" + embeddedPath("overrides")};
  // The system's C++ headers may be absent, or too old or too new for Clang. Its C headers come
  // first, because its other libraries' headers were written against them.
  if (!dialect.bundledHeaders.empty())
    arguments.insert(arguments.end(), {"-stdlib++-isystem", dialect.bundledHeaders + "/c++",
                                       "-idirafter" + dialect.bundledHeaders + "/c"});
  if (dialect.toolkitHeaders.empty()) {
    arguments.push_back("-isystem" + embeddedPath(standInFolder));
    return arguments;
  }
  // As an `-isystem`, /usr/include would come ahead of the C++ library and break it.
  if (dialect.toolkitHeaders != "/usr/include")
    arguments.push_back("-isystem" + dialect.toolkitHeaders);
  arguments.push_back("-isystem" + dialect.toolkitHeaders + "/cccl");
  arguments.push_back("-idirafter" + embeddedPath(standInFolder));
  return arguments;
}

std::vector<std::string> projectArguments(llvm::ArrayRef<std::string> flags) {
  std::vector<std::string> arguments;
  const auto addFolder = [&](const std::string &folder, bool isSystem) {
    if (!belongsToToolkit(folder))
      arguments.insert(arguments.end(),
                       {isSystem || holdsLibraryHeaders(folder) ? "-isystem" : "-I", folder});
  };
  while (!flags.empty()) {
    if (const auto folder = takeValue(flags, "-I"))
      addFolder(*folder, false);
    else if (const auto systemFolder = takeValue(flags, "-isystem"))
      addFolder(*systemFolder, true);
    else if (const std::string &flag = flags.consume_front(); !flag.starts_with("-std="))
      arguments.push_back(flag);
  }
  return arguments;
}

} // namespace cudalint
