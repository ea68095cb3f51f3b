// What a GPU's errors mean, and which rules find their causes.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <vector>

namespace cudalint {

struct Cause {
  llvm::StringRef what;
  std::vector<llvm::StringRef> rules; ///< None for a cause that the source does not show.
  llvm::StringRef howToConfirm;
};

/// A code of the runtime, a status of cuBLAS, or something that only compute-sanitizer reports.
struct GpuError {
  enum class Arrival : uint8_t {
    FromTheCall,
    FromTheLaunch,
    FromEither,
    LateAndSticky,
    FromCublas,
    OnlyInSanitizer,
  };
  enum class Blame : uint8_t { Code, Installation, MostlyInstallation, Hardware, Build };

  unsigned code = 0;    ///< Zero for a report of compute-sanitizer.
  llvm::StringRef name; ///< The library's, or else the sanitizer's tool.
  llvm::StringRef driverName;
  llvm::StringRef text; ///< As it is printed.
  Arrival arrival = Arrival::FromTheCall;
  llvm::StringRef meaning;
  std::vector<Cause> causes; ///< The likeliest first.
  Blame blame = Blame::Code;

  bool isOfRuntime() const {
    return arrival != Arrival::FromCublas && arrival != Arrival::OnlyInSanitizer;
  }
  /// The rules of its causes, each once.
  std::vector<llvm::StringRef> rules() const;
  /// As in "error 700".
  std::string shortName() const;
};

llvm::ArrayRef<GpuError> allGpuErrors();

/// Parts of that list, each in a file of its own.
std::vector<GpuError> errorsOfSystem();
std::vector<GpuError> errorsOfCublas();

} // namespace cudalint
