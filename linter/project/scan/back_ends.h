// A project with several back ends tells them apart by its folders' and files' names.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <set>

namespace cudalint {

enum class BackEnd : uint8_t { Cuda, Hip, Cpu, OpenCl, Sycl, Other };

/// Those that the words of a path name, as in `src/rocm/add_hip.cpp`.
std::set<BackEnd> backEndsNamedIn(llvm::StringRef path);

} // namespace cudalint
