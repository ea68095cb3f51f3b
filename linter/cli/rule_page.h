#pragma once

#include "rules/rule.h"

namespace cudalint {

enum class PageStyle : uint8_t {
  Terminal,
  Markdown, ///< For docs/rules/.
  Embedded, ///< Markdown with no links into the repository.
};

/// The rule of any finding, which `findRule` lacks for `unused-suppression`.
const Rule *findPage(llvm::StringRef id);

/// A rule's own text, followed by what its repro did on a GPU.
std::string rulePage(const Rule &rule, PageStyle style);

} // namespace cudalint
