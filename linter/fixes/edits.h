// Edits that keep a file's indentation and line ends.
#pragma once

#include "fixes/statements.h"
#include "model/finding.h"

#include <llvm/ADT/ArrayRef.h>

namespace cudalint {

using Edits = std::vector<Edit>;

inline Edit replace(Place place, std::string text) { return {place.locate(), std::move(text)}; }
inline Edit insertAt(const SourceFile *file, uint32_t offset, std::string text) {
  return replace({file, offset, offset}, std::move(text));
}

/// Adds statements, with braces if the old one was a bare body.
Edits insertAfter(const Statement &statement, llvm::ArrayRef<std::string> added);
/// For a statement that is in a block.
Edit insertBefore(const Statement &statement, const std::string &added);
/// Puts braces around a bare body.
Edits enclose(const Statement &statement);
/// Appends those of `added` that `edits` lacks.
void addNew(llvm::ArrayRef<Edit> added, Edits &edits);
/// Adds an `#include` to `edits`, unless `header` is empty or the file has it before `site`.
void addInclude(Place site, llvm::StringRef header, Edits &edits);

} // namespace cudalint
