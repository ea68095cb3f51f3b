#include "project/unit/shared_neighbours.h"

#include "project/unit/parsed_file.h"

#include <llvm/Support/Process.h>

namespace cudalint {
namespace {

constexpr unsigned readersWorthSharing = 2;
/// Every worker counts what is held against its own limit, so little is held, and not for long.
constexpr size_t mostHeapBytes = 128 << 20;
constexpr unsigned mostIdleChecks = 4;

} // namespace

SharedNeighbours::~SharedNeighbours() {
  for (const auto &[file, demand] : demands)
    unloadModel(project, file);
}

void SharedNeighbours::count(llvm::ArrayRef<std::string> relatedFiles) {
  ++checked;
  for (const std::string &path : relatedFiles) {
    const std::optional<FileId> file = project.tree.find(path);
    if (!file || !project.programs.isUnit(*file))
      continue;
    Demand &demand = demands[*file];
    if (std::exchange(demand.lastReader, checked) != checked &&
        ++demand.readers == readersWorthSharing &&
        llvm::sys::Process::GetMallocUsage() < mostHeapBytes)
      preloadModel(project, *file);
  }
  std::erase_if(demands, [&](const auto &entry) {
    const bool isIdle = checked - entry.second.lastReader > mostIdleChecks;
    if (isIdle)
      unloadModel(project, entry.first);
    return isIdle;
  });
}

} // namespace cudalint
