#pragma once

#include <llvm/ADT/DenseMap.h>

#include <array>
#include <memory>

namespace cudalint {

/// What a replay remembers of each element of an object. Neighbouring threads mostly touch
/// neighbouring elements, so these lie in pages.
template <typename Cell>
class ShadowMemory {
public:
  /// `index` is not negative.
  Cell &operator[](int64_t index) {
    if (index / cellsPerPage != latestNumber) {
      latestNumber = index / cellsPerPage;
      std::unique_ptr<Page> &page = pages[latestNumber];
      if (!page)
        page = std::make_unique<Page>();
      latest = page.get();
    }
    return (*latest)[static_cast<size_t>(index % cellsPerPage)];
  }

private:
  static constexpr int64_t cellsPerPage = 32;
  using Page = std::array<Cell, cellsPerPage>;

  llvm::DenseMap<int64_t, std::unique_ptr<Page>> pages;
  int64_t latestNumber = -1;
  Page *latest = nullptr;
};

} // namespace cudalint
